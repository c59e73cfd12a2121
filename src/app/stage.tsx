import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { paintFrame } from "../render/painter.ts";
import { type CanvasHost, TextureCache } from "../render/textures.ts";
import { view } from "./camera.ts";
import { attachPointer } from "./pointer.ts";
import { client } from "./state.ts";

const canvasHost: CanvasHost = {
  decode: (file) => createImageBitmap(new Blob([file as Uint8Array<ArrayBuffer>])),
  createContext: (width, height) =>
    Object.assign(document.createElement("canvas"), { width, height }).getContext(
      "2d",
    ) as CanvasRenderingContext2D,
};

/** Paints whenever the frame, the view or the textures change, at most once for each refresh of the display. */
function startPainting(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const textures = new TextureCache(canvasHost);
  let request = 0;
  const repaint = (): void => {
    if (request !== 0) return;
    request = requestAnimationFrame(() => {
      request = 0;
      const [width, height] = [view.value.width, view.value.height].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      if (client.frame.value) paintFrame(context, client.frame.value, view.value, textures, devicePixelRatio);
    });
  };
  view.subscribe(repaint);
  client.frame.subscribe(repaint);
  const files = computed(() => client.frame.value?.scene.layout.textures);
  effect(() => void textures.load(files.value ?? {}).then(repaint));
  new ResizeObserver(() => {
    view.value = { ...view.value, width: canvas.clientWidth, height: canvas.clientHeight };
  }).observe(canvas);
}

export function Stage(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    startPainting(canvas.current);
    attachPointer(canvas.current);
  }, []);
  return <canvas ref={canvas} class="stage" aria-label="The world" />;
}
