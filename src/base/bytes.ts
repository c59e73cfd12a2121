/** Characters turned into a string per call; more would overflow the argument stack. */
const CHUNK = 0x4000;

/** One character per byte. */
export function decodeLatin1(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return text;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(decodeLatin1(bytes));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** Text as people save it: in any common encoding, and with any line ending, which becomes "\n". */
export function decodeText(bytes: Uint8Array): string {
  return decodeCharacters(bytes).replace(/\r\n?/g, "\n");
}

/** Without a byte order mark, UTF-16 shows in the zero byte of each of its first few letters. */
function isUtf16(bytes: Uint8Array, zeroPlace: 0 | 1): boolean {
  const start = bytes.subarray(0, 8);
  return start.length === 8 && start.every((byte, index) => (byte === 0) === (index % 2 === zeroPlace));
}

/** What is neither UTF-16 nor valid UTF-8 is Latin-1, which old programs wrote. */
function decodeCharacters(bytes: Uint8Array): string {
  if (startsWith(bytes, [0xff, 0xfe]) || isUtf16(bytes, 1)) return new TextDecoder("utf-16le").decode(bytes);
  if (startsWith(bytes, [0xfe, 0xff]) || isUtf16(bytes, 0)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeLatin1(startsWith(bytes, [0xef, 0xbb, 0xbf]) ? bytes.subarray(3) : bytes);
  }
}

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

export function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}
