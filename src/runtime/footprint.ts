/** Roughly: an object together with our record of it. */
const OBJECT_BYTES = 160;
/** Roughly: one member of an object. */
const MEMBER_BYTES = 12;
/** Roughly: one entry of a map. */
const ENTRY_BYTES = 48;

interface Holding {
  holders: number;
  readonly bytes: number;
  readonly parts: readonly object[];
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

const isFlat = (value: object): boolean =>
  ArrayBuffer.isView(value) || (Array.isArray(value) && !isObject(value[0]));

/** A solver's records, which lie in maps, may form cycles. So of those, only the lists of numbers are followed. */
function weigh(value: object, isInMap: boolean): Holding {
  if (ArrayBuffer.isView(value)) return { holders: 0, bytes: OBJECT_BYTES + value.byteLength, parts: [] };
  const isMap = value instanceof Map || value instanceof Set;
  const members: unknown[] = isMap ? [...value.values()] : Object.values(value);
  const hidden = "hiddenBytes" in value ? Number(value.hiddenBytes) : 0;
  const parts = members.filter(isObject);
  return {
    holders: 0,
    bytes: OBJECT_BYTES + hidden + members.length * (isMap ? ENTRY_BYTES : MEMBER_BYTES),
    parts: isInMap ? parts.filter(isFlat) : parts,
  };
}

/**
 * The memory that a set of snapshots holds, with whatever they share counted once. Each object is counted by
 * reference, so adding or removing a snapshot visits only what no other snapshot has.
 */
export class Footprint {
  bytes = 0;
  private readonly holdings = new Map<object, Holding>();

  add(root: object): void {
    for (const pending: [object, boolean][] = [[root, false]]; pending.length > 0; ) {
      const [value, isInMap] = pending.pop() as [object, boolean];
      const holding = this.holdings.get(value) ?? weigh(value, isInMap);
      if (holding.holders++ > 0) continue;
      this.holdings.set(value, holding);
      this.bytes += holding.bytes;
      for (const part of holding.parts) pending.push([part, value instanceof Map || value instanceof Set]);
    }
  }

  remove(root: object): void {
    for (const pending = [root]; pending.length > 0; ) {
      const value = pending.pop() as object;
      const holding = this.holdings.get(value) as Holding;
      if (--holding.holders > 0) continue;
      this.holdings.delete(value);
      this.bytes -= holding.bytes;
      for (const part of holding.parts) pending.push(part);
    }
  }
}
