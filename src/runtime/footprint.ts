/** A rough size for a plain object or one entry of a list or map. */
const OBJECT_BYTES = 48;

/**
 * The memory that a set of snapshots holds, with whatever they share counted once. Each object is counted by
 * reference, so adding or removing a snapshot visits only what no other snapshot has.
 */
export class Footprint {
  bytes = 0;
  private readonly holders = new Map<object, number>();

  add(value: object): void {
    this.count(value, 1);
  }

  remove(value: object): void {
    this.count(value, -1);
  }

  private count(root: object, change: 1 | -1): void {
    for (const pending = [root]; pending.length > 0; ) {
      const value = pending.pop() as object;
      const before = this.holders.get(value) ?? 0;
      if (before + change > 0) this.holders.set(value, before + change);
      else this.holders.delete(value);
      if (before > 0 && before + change > 0) continue;
      if (ArrayBuffer.isView(value)) this.bytes += change * value.byteLength;
      else if (value instanceof Map || value instanceof Set) this.bytes += change * OBJECT_BYTES * value.size;
      else {
        // Maps are not entered: they hold a solver's records, which are small, and may form cycles.
        this.bytes += change * (OBJECT_BYTES + ("hiddenBytes" in value ? Number(value.hiddenBytes) : 0));
        for (const member of Object.values(value))
          if (typeof member === "object" && member !== null) pending.push(member);
      }
    }
  }
}
