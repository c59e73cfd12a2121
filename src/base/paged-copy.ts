/** Bytes. Small enough that resting parts of a world share pages, large enough that the list stays short. */
const PAGE_BYTES = 16_384;

/** An immutable copy of some memory, in pages that are shared with earlier copies where nothing changed. */
export interface PagedCopy {
  readonly byteLength: number;
  readonly pages: readonly Int32Array[];
}

const ZERO_PAGE = new Int32Array(PAGE_BYTES / 4);

/** `byteOffset` and `byteLength` are multiples of 4. */
export function copyPages(
  buffer: ArrayBufferLike,
  byteOffset: number,
  byteLength: number,
  previous?: PagedCopy,
): PagedCopy {
  const pages: Int32Array[] = [];
  for (let start = 0; start < byteLength; start += PAGE_BYTES) {
    const live = new Int32Array(buffer, byteOffset + start, Math.min(PAGE_BYTES, byteLength - start) / 4);
    const earlier = previous?.pages[pages.length] ?? ZERO_PAGE;
    pages.push(sameWords(live, earlier) ? earlier : live.slice());
  }
  return { byteLength, pages };
}

export function restorePages(copy: PagedCopy, buffer: ArrayBufferLike, byteOffset: number): void {
  const words = new Int32Array(buffer, byteOffset, copy.byteLength / 4);
  copy.pages.forEach((page, index) => {
    words.set(page, (index * PAGE_BYTES) / 4);
  });
}

export function sameWords(a: Int32Array, b: Int32Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
