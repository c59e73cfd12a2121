/** The keyboard as a scene sees it. Names are Phun's: "a", "left", "space", "page_up", "[0]", … */
export interface Keys {
  readonly down: ReadonlySet<string>;
  /** Keys that have been pressed an odd number of times. */
  readonly latched: ReadonlySet<string>;
  /** Presses and releases since the last step, in order. */
  readonly changes: readonly { readonly key: string; readonly isDown: boolean }[];
}

export const NO_KEYS: Keys = { down: new Set(), latched: new Set(), changes: [] };

const TOGGLE = "toggle ";

function flipped(keys: ReadonlySet<string>, key: string): Set<string> {
  const result = new Set(keys);
  if (!result.delete(key)) result.add(key);
  return result;
}

export function withKey(keys: Keys, key: string, isDown: boolean): Keys {
  if (keys.down.has(key) === isDown) return keys;
  const latched = isDown ? flipped(keys.latched, key) : keys.latched;
  return { down: flipped(keys.down, key), latched, changes: [...keys.changes, { key, isDown }] };
}

/** The key that a binding such as "a" or "toggle a" listens to. */
export function keyOf(binding: string): string {
  return (binding.startsWith(TOGGLE) ? binding.slice(TOGGLE.length) : binding).toLowerCase();
}

export function wasPressed(keys: Keys, binding: string): boolean {
  return keys.changes.some(({ key, isDown }) => isDown && key === keyOf(binding));
}

/** A tap that falls between two steps counts for one step. */
export function isActive(keys: Keys, binding: string): boolean {
  if (binding === "") return false;
  if (binding.startsWith(TOGGLE)) return keys.latched.has(keyOf(binding));
  return keys.down.has(keyOf(binding)) || wasPressed(keys, binding);
}

/** Something with no key is always on. */
export const isOn = ({ key }: { readonly key: string }, keys: Keys): boolean =>
  key === "" || isActive(keys, key);

/** A key that a scene listens to, with a few words on what it does. */
export type BoundKey = readonly [key: string, effect: string];
