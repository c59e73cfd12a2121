import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.ts";
import { fileIn, fragmentOf } from "../../src/formats/link.ts";

test("a link gives back its file, and one that is cut short is refused", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 40, maxLength: 400 }), (file) => {
      const fragment = fragmentOf(file);
      expect(new URL(fragment, "https://example.org/").hash).toBe(fragment);
      expect(fileIn(fragment)).toEqual(file);
      expect(() => fileIn(fragment.slice(0, fragment.length / 2))).toThrow(InputError);
    }),
    { seed: 1 },
  );
});

test("a link that would unpack to gigabytes is refused by name", () => {
  const piece = gzipSync(Buffer.alloc(40e6));
  const bomb = Buffer.concat(Array(50).fill(piece));
  expect(() => fileIn(`#scene=${bomb.toString("base64url")}`)).toThrow("larger than the limit of 64 MB");
});
