// Compiles each `kernels/NAME/index.ts` into `generated/NAME-kernel.js`: the WebAssembly as base64, and the
// byte offsets of the kernel's records, so that a memory layout is declared once, in the kernel.
import { join } from "node:path";
import { filesUnder, readText, root, stamp, write } from "./files.js";

const flags = [
  ...[
    "-O3",
    "--runtime",
    "stub",
    "--noAssert",
    "--enable",
    "simd,threads",
    "--importMemory",
    "--sharedMemory",
  ],
  ...["--initialMemory", "1", "--maximumMemory", "32768", "--noExportMemory", "--use", "abort="],
];

const fieldBytes = { u8: 1, i8: 1, u16: 2, i16: 2, f64: 8, i64: 8, u64: 8, v128: 16 };

/** Lays out each `@unmanaged` class as AssemblyScript does: fields in order, each aligned to its size. */
function recordLayouts(source) {
  const layouts = {};
  for (const [, name, body] of source.matchAll(/@unmanaged\s+export class (\w+) \{([\s\S]*?)\n\}/g)) {
    const fields = {};
    let offset = 0;
    for (const [, field, type] of body.matchAll(/^ {2}(\w+)!?: (\w+)(?: = [^;]*)?;/gm)) {
      const bytes = fieldBytes[type] ?? 4;
      offset = Math.ceil(offset / bytes) * bytes;
      fields[field] = { offset, type: /^[fiuv]\d+$/.test(type) ? type : "u32" };
      offset += bytes;
    }
    layouts[name] = { bytes: offset, fields };
  }
  return layouts;
}

const viewTypes = { f64: "Float64", f32: "Float32", i32: "Int32", u32: "Int32" };

/** A class for each record, because accessors that are written out are inlined, and ones made in a loop are not. */
function windowClass({ bytes, fields }) {
  const accessors = Object.entries(fields).flatMap(([name, { offset, type }]) => {
    if (!viewTypes[type]) return [];
    return `  get ${name}() { return this.#current().get${viewTypes[type]}(this.address + ${offset}, true); }
  set ${name}(value) { this.#current().set${viewTypes[type]}(this.address + ${offset}, value, true); }`;
  });
  // Asking the memory for its buffer is slow, so that is done only when growth has left the view behind.
  return `class {
  #memory; #view; #bytes;
  constructor(memory, address) { this.address = address; this.#memory = memory; this.#renew(); }
  #renew() { this.#view = new DataView(this.#memory.buffer); this.#bytes = new Uint8Array(this.#memory.buffer); }
  #current() { if (this.address + ${bytes} > this.#bytes.length) this.#renew(); return this.#view; }
${accessors.join("\n")}
}`;
}

/** Each record's layout, with what `windowOf` writes for it as its `Window`. */
function writeLayouts(layouts, windowOf) {
  const entries = Object.entries(layouts).map(
    ([name, layout]) =>
      `${name}: { bytes: ${layout.bytes}, fields: ${JSON.stringify(layout.fields)}, Window: ${windowOf(layout)} }`,
  );
  return `{\n${entries.join(",\n")}\n}`;
}

const WINDOW_TYPE = "new (memory: WebAssembly.Memory, address: number) => object";

/** Numeric constants are shared with TypeScript the same way. */
function constantsOf(source) {
  const matches = source.matchAll(/^export const ([A-Z_\d]+): \w+ = (-?[\d.e_-]+);/gm);
  return Object.fromEntries([...matches].map(([, name, value]) => [name, Number(value.replaceAll("_", ""))]));
}

async function compile(name) {
  const { default: asc } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  // Linters cannot parse `@inline` on a free function, so small helpers are inlined by size instead.
  binaryen.setAlwaysInlineMaxSize(80);
  let binary;
  const { error, stderr } = await asc.main(
    [join(root, `kernels/${name}/index.ts`), "-o", "kernel.wasm", ...flags],
    {
      writeFile: (_path, contents) => {
        binary = contents;
      },
    },
  );
  if (error) throw new Error(`The ${name} kernel does not compile:\n${stderr.toString()}`);
  return binary;
}

export async function generateKernels() {
  const names = filesUnder("kernels").flatMap(
    (path) => path.match(/^kernels\/([\w-]+)\/index\.ts$/)?.[1] ?? [],
  );
  for (const name of names) {
    const target = `generated/${name}-kernel`;
    const source = filesUnder(`kernels/${name}`).map(readText).join("\n");
    // A file that is borrowed from another kernel may import any of its neighbours.
    const borrowed = [...source.matchAll(/from "\.\.\/([\w-]+)(\/[\w/-]+)?"/g)].map(([, first, rest]) =>
      rest ? `kernels/${first}` : `kernels/${first}.ts`,
    );
    const inputs = stamp(`${target}.stamp`, [
      `kernels/${name}`,
      ...new Set(borrowed),
      "tools/generate-kernels.js",
    ]);
    if (inputs.isCurrent) continue;
    const layouts = recordLayouts(source);
    const constants = JSON.stringify(constantsOf(source));
    const binary = Buffer.from(await compile(name)).toString("base64");
    write(
      `${target}.js`,
      `export const binary = "${binary}";\nexport const layouts = ${writeLayouts(layouts, windowClass)};\nexport const constants = ${constants};\n`,
    );
    write(
      `${target}.d.ts`,
      `export declare const binary: string;\nexport declare const layouts: ${writeLayouts(layouts, () => WINDOW_TYPE)};\nexport declare const constants: ${constants};\n`,
    );
    inputs.record();
  }
}
