// Each limit gives a named refusal, from the real command line, within a cap on processor time and memory.
import { truncateSync } from "node:fs";
import { constants, crc32, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { decompress } from "../../src/base/compression.ts";
import { fileIn } from "../../src/formats/link.ts";
import { decodePicture } from "../../src/formats/picture/index.ts";
import { scratchFolder } from "../support/cli.ts";
import { png } from "../support/pictures.ts";
import { many, packedZeros, refusalOf } from "./support.ts";

/** Deflate data for `start` and then 3 GB of one byte. */
function endless(start = "", filler = 0) {
  const piece = (bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([
    piece(start),
    ...Array(192).fill(piece(Buffer.alloc(1 << 24, filler))),
    Buffer.of(3, 0),
  ]);
}

const asGzip = (data) => Buffer.concat([Buffer.of(31, 139, 8, 0, 0, 0, 0, 0, 0, 3), data, Buffer.alloc(8)]);
const asZlib = (data) => Buffer.concat([Buffer.of(120, 156), data, Buffer.alloc(4)]);

function asZip(data, claimedSize) {
  const zip = Buffer.from(zipSync({ "scene.phn": data }, { level: 0 }));
  const directory = zip.lastIndexOf("PK\x01\x02");
  for (const method of [8, directory + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(claimedSize, method + 14);
  }
  return zip;
}

function pngOf(side, chunks) {
  const header = Buffer.from(png(1, 1, () => [0, 0, 0]).subarray(16, 29));
  for (const offset of [0, 4]) header.writeUInt32BE(side, offset);
  const framed = Object.entries({ IHDR: header, ...chunks, IEND: Buffer.of() }).map(([type, data]) => {
    const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    chunk.writeUInt32BE(data.length);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...framed]);
}

const scene = (...entities) => JSON.stringify({ jostle: 1, entities });
const deep = (open, close) => open.repeat(100_000) + close.repeat(100_000);

test.each([
  ["a zip of gigabytes", () => asZip(endless(), 3 * 2 ** 30), /limit of 512 MB/],
  ["a zip that hides its size", () => asZip(endless("Scene.addBox {};", 32), 100), /damaged|limit of/],
  ["a gzip of gigabytes", () => asGzip(endless("#1.0 *** XSpringies data file\n", 10)), /limit of 128 MB/],
  [
    "a packed list of gigabytes",
    () => scene({ kind: "water", particles: { packed: "f32", data: asZlib(endless()).toString("base64") } }),
    /limit/,
  ],
  [
    "a packed list that swells as it is read",
    () => scene({ kind: "water", particles: packedZeros(2 ** 26) }),
    /limit/,
  ],
  [
    "many packed lists, each within the limit",
    () => scene(...Array(200).fill({ kind: "water", particles: packedZeros(2_000_000) })),
    /limit/,
  ],
  ["a picture of too many pixels", () => pngOf(60_000, { IDAT: asZlib(endless()) }), /too many pixels/],
  ["a small picture with gigabytes of data", () => pngOf(8, { IDAT: asZlib(endless()) }), /damaged|limit/],
  [
    "a small gzip of many lines",
    () => gzipSync(`#1.0 *** XSpringies data file${"\n".repeat(3e7)}`),
    /limit of 8 MB/,
  ],
  [
    "a small zip of a long script",
    () => zipSync({ "scene.phn": Buffer.alloc(2e7, "Scene.addBox {};") }),
    /limit of 8 MB/,
  ],
  ["a model of too many lines", () => `#1.0 *** XSpringies data file${"\n".repeat(6e6)}`, /too many lines/],
  ["a physics of too many lines", () => `element A 0 0 0 0 1 0 0 1${"\nx".repeat(6e5)}`, /too many lines/],
  ["deep JSON", () => `{"jostle":1,"entities":${deep("[", "]")}}`, /nesting.* 200/],
  ["a deep run", () => `{"jostleRun":"1","scene":${deep("[", "]")}}`, /nesting.* 200|damaged/],
  ["deep lists in Thyme", () => `Scene.addBox { pos = ${deep("[", "]")} }`, /nest.* 200/],
  ["deep blocks in Thyme", () => `Scene.addBox ${deep("{", "}")}`, /nest.* 200/],
  ["a huge grid", () => scene({ kind: "sand", size: [100_000, 100_000] }), /size.* 4096/],
  [
    "many large grids",
    () =>
      scene(
        ...Array(500).fill({
          kind: "sand",
          size: [4096, 4096],
          fill: [{ element: "Sand", rect: [0, 0, 99, 99] }],
        }),
      ),
    /limit/,
  ],
  ["too many elements", () => many(300, (index) => `element E${index} 0 0 0 0 1 0 0 1`).join("\n"), /255/],
  ["too many shapes", () => scene().replace("[]", `[${Array(100_001).fill('{"kind":"box"}')}]`), /100,000/],
  ["too many particles", () => scene({ kind: "water", particles: packedZeros(2 * 1_048_577) }), /1,048,576/],
  [
    "too many rods",
    () => scene({ kind: "vertexObject", vertices: [[0, 0]], rods: packedZeros(2 * 4_194_305) }),
    /4,194,304/,
  ],
  ["an infinite size", () => scene({ kind: "box", size: ["inf", 1] }), /box 1: size\[0\]/],
  ["a size that is no number", () => scene({ kind: "circle", radius: "nan" }), /circle 1: radius/],
  ["a negative size", () => scene({ kind: "circle", radius: -1 }), /circle 1: radius/],
  [
    "a duplicate id",
    () => scene({ id: 4, kind: "box" }, { id: 4, kind: "box" }),
    /two entities have the id 4/,
  ],
  ["a dangling id", () => scene({ kind: "hinge", a: 7 }), /hinge 1: there is no entity 7/],
  ["a newer version", () => '{ "jostle": 99, "entities": [{ "kind": "wormhole" }] }', /format version 99/],
])("%s is refused by name", (_, contents, message) => {
  expect(refusalOf(scratchFolder({ file: contents() })("file"))).toMatch(message);
});

test("a file of gigabytes is refused unread", () => {
  const path = scratchFolder({ file: "" })("file");
  truncateSync(path, 3 * 2 ** 30);
  expect(refusalOf(path)).toContain("limit of 128 MB");
});

test("a link that unpacks to gigabytes is refused", () => {
  expect(() => fileIn(`#scene=${asGzip(endless()).toString("base64url")}`)).toThrow("limit of 64 MB");
});

test("a picture's colour profile is never unpacked", () => {
  const iCCP = Buffer.concat([Buffer.from("name\0\0"), asZlib(endless())]);
  expect(decodePicture(pngOf(1, { iCCP, IDAT: deflateSync(Buffer.of(0, 1, 2, 3, 4)) })).rgba).toEqual(
    Uint8Array.of(1, 2, 3, 4),
  );
});

test("packed data is checked against its checksum, also when joined", () => {
  const unpacked = (...parts) => Buffer.from(decompress(Buffer.concat(parts), 100)).toString();
  for (const compress of [gzipSync, deflateSync]) {
    const stored = compress("mass 1", { level: 0 });
    expect(unpacked(stored)).toBe("mass 1");
    expect(() => unpacked(stored.with(stored.indexOf("1", stored.indexOf("mass")), 50))).toThrow("damaged");
  }
  expect(unpacked(gzipSync("mass "), gzipSync("1"))).toBe("mass 1");
});
