const SCENE_NAMES: Readonly<Record<string, string>> = {
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  PageUp: "page_up",
  PageDown: "page_down",
  Enter: "return",
};

const MODIFIERS: Readonly<Record<string, string>> = { Shift: "shift", Control: "ctrl", Alt: "alt" };

/** The name by which a scene knows a key, which is Phun's. */
export function sceneKeyOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (code === "NumpadEnter") return "enter";
  if (/^Numpad\d$/.test(code)) return `[${code.at(-1)}]`;
  if (code.startsWith("Numpad") && key.length === 1) return `[${key}]`;
  if (key in MODIFIERS) return `${code.endsWith("Right") ? "right" : "left"}_${MODIFIERS[key]}`;
  // Shift must not turn a digit that is held into another key.
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  return SCENE_NAMES[key] ?? key.toLowerCase();
}

const ARROWS: Readonly<Record<string, string>> = { left: "←", right: "→", up: "↑", down: "↓" };

/** A scene's key, as it is printed on the keyboard. */
export function keyCapOf(name: string): string {
  return ARROWS[name] ?? name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

type Keystroke = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** A key press in the form that actions declare, such as "Ctrl+Shift+Z". */
export function shortcutOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Keystroke): string {
  // Alt on a Mac, and any key on a Cyrillic keyboard, types something other than the Latin letter.
  const isForeign = /^Key[A-Z]$/.test(code) && !/^[ -~]$/.test(key);
  const typed = isForeign ? code.slice(-1) : key;
  const name =
    typed === " " ? "Space" : typed.length === 1 ? typed.toUpperCase() : typed.replace("Arrow", "");
  // A sign such as "+" or "?" needs Shift on some keyboards and not on others.
  const isSign = /^[^A-Z]$/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}
