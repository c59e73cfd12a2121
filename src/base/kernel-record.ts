/** Where the fields of a kernel's `@unmanaged` class lie, as worked out by tools/generate-kernels.js. */
export interface RecordLayout<Field extends string> {
  readonly bytes: number;
  readonly fields: { readonly [Name in Field]: { readonly offset: number; readonly type: string } };
}

/** A window on one record in a kernel's memory. Move it to another record by setting `address`. */
export type KernelRecord<Field extends string> = { [Name in Field]: number } & { address: number };

export function kernelRecord<Field extends string>(
  layout: RecordLayout<Field>,
  memory: WebAssembly.Memory,
  address: number,
): KernelRecord<Field> {
  const record = { address };
  let view = new DataView(memory.buffer);
  let bytes = new Uint8Array(memory.buffer);
  // Asking the memory for its buffer is slow, so that is done only when growth has left the view behind.
  const current = (): DataView => {
    if (record.address + layout.bytes > bytes.length) {
      view = new DataView(memory.buffer);
      bytes = new Uint8Array(memory.buffer);
    }
    return view;
  };
  for (const name of Object.keys(layout.fields) as Field[]) {
    const { offset, type } = layout.fields[name];
    const accessors: Record<string, PropertyDescriptor> = {
      f64: {
        get: () => current().getFloat64(record.address + offset, true),
        set: (value: number) => current().setFloat64(record.address + offset, value, true),
      },
      f32: {
        get: () => current().getFloat32(record.address + offset, true),
        set: (value: number) => current().setFloat32(record.address + offset, value, true),
      },
      i32: {
        get: () => current().getInt32(record.address + offset, true),
        set: (value: number) => current().setInt32(record.address + offset, value, true),
      },
    };
    const accessor = accessors[type === "u32" ? "i32" : type];
    if (accessor) Object.defineProperty(record, name, accessor);
  }
  return record as KernelRecord<Field>;
}
