const COMMENT = String.raw`//[^\n]*|/\*[^]*?\*/`;
/** A comment; or a text, inside which nothing is a comment; or any other sign. */
const PIECE = new RegExp(String.raw`(${COMMENT})|@"[^"]*"|"(?:[^"\\]|\\[^])*"|[^\s"/@]+|\S`, "g");

/** `source`, with the comments that stood before and after the code in `written`. */
export function withCommentsOf(written: string, source: string): string {
  if (!written.includes("//") && !written.includes("/*")) return source;
  let start: number | undefined;
  let end = 0;
  for (const { 0: piece, 1: comment, index } of written.matchAll(PIECE)) {
    if (comment) continue;
    start ??= index;
    end = index + piece.length;
  }
  if (start === undefined) return source === "undefined" ? written : `${written}\n${source}`;
  return written.slice(0, start) + source + written.slice(end);
}
