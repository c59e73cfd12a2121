/** Pixels between a tip and its button, and from the edge of the window. */
const GAP = 8;

/** One tip for every element with `data-tip`. It lives in the top layer, so that no scrolling panel clips it. */
export function attachTooltip(tip: HTMLElement): void {
  const show = (event: Event): void => {
    const owner = (event.target as Element).closest?.<HTMLElement>("[data-tip]");
    const isWanted =
      event instanceof PointerEvent ? event.pointerType !== "touch" : owner?.matches(":focus-visible");
    tip.hidePopover();
    if (!owner || !isWanted) return;
    tip.textContent = owner.dataset.tip ?? "";
    tip.dataset.shortcut = owner.dataset.shortcut ?? "";
    tip.showPopover();
    const { left, right, top, bottom } = owner.getBoundingClientRect();
    const [width, height] = [tip.offsetWidth, tip.offsetHeight];
    const [x, y] = owner.closest(".toolbar")
      ? [right + GAP, (top + bottom - height) / 2]
      : [(left + right - width) / 2, top > innerHeight / 2 ? top - height - GAP : bottom + GAP];
    tip.style.left = `${Math.max(GAP, Math.min(x, innerWidth - width - GAP))}px`;
    tip.style.top = `${y}px`;
  };
  for (const type of ["pointerover", "focusin"]) addEventListener(type, show);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => tip.hidePopover());
}
