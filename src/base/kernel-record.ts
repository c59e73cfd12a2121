/** Where the fields of a kernel's `@unmanaged` class lie, as worked out by tools/generate-kernels.js. */
export interface RecordLayout<Field extends string> {
  readonly bytes: number;
  readonly fields: { readonly [Name in Field]: { readonly offset: number; readonly type: string } };
  readonly Window: new (memory: WebAssembly.Memory, address: number) => object;
}

/** A window on one record in a kernel's memory. Move it to another record by setting `address`. */
export type KernelRecord<Field extends string> = { [Name in Field]: number } & { address: number };

export function kernelRecord<Field extends string>(
  layout: RecordLayout<Field>,
  memory: WebAssembly.Memory,
  address: number,
): KernelRecord<Field> {
  return new layout.Window(memory, address) as KernelRecord<Field>;
}
