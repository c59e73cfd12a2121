import { decodeLatin1 } from "./bytes.ts";

/** The pixels that a picture file's header promises, or `undefined` if it is not a PNG, JPEG, BMP, GIF or WebP. */
export function pixelsPromisedBy(file: Uint8Array): number | undefined {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const start = decodeLatin1(file.subarray(0, 16));
  try {
    if (start.startsWith("\x89PNG")) return view.getUint32(16) * view.getUint32(20);
    if (start.startsWith("GIF8")) return view.getUint16(6, true) * view.getUint16(8, true);
    if (start.startsWith("BM")) return pixelsOfBmp(view);
    if (start.startsWith("WEBP", 8)) return pixelsOfWebp(view, start[15]);
    return start.startsWith("\xff\xd8") ? pixelsOfJpeg(view) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The oldest header has 12 bytes, and sides of 16 bits. */
function pixelsOfBmp(view: DataView): number {
  if (view.getUint32(14, true) === 12) return view.getUint16(18, true) * view.getUint16(20, true);
  return Math.abs(view.getInt32(18, true) * view.getInt32(22, true));
}

/** The first chunk is "VP8X" for the extended form, "VP8L" for the lossless one, and else "VP8 ". */
function pixelsOfWebp(view: DataView, form: string): number {
  const bits = (at: number, skipped: number, count: number): number =>
    (view.getUint32(at, true) >>> skipped) & ((1 << count) - 1);
  if (form === "X") return (bits(24, 0, 24) + 1) * (bits(26, 8, 24) + 1);
  return form === "L" ? (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1) : bits(26, 0, 14) * bits(26, 16, 14);
}

/** Skips from segment to segment, up to one that starts a frame: C0 to CF, but for C4, C8 and CC. */
function pixelsOfJpeg(view: DataView): number {
  for (let at = 2; ; ) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return view.getUint16(at + 5) * view.getUint16(at + 7);
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
}
