/** Rows in a chunk. A snapshot copies only the last, unfinished one, and shares the rest. */
const CHUNK_ROWS = 128;

/** Rows of numbers, each starting with a time. Rows are only added at the end and dropped from the start. */
export class Samples {
  constructor(
    readonly width: number,
    private chunks: readonly Float64Array[] = [],
    private tail: number[] = [],
    /** Rows that have been dropped. */
    private dropped = 0,
  ) {}

  add(row: readonly number[], keptSeconds: number): void {
    this.tail.push(...row);
    if (this.tail.length < CHUNK_ROWS * this.width) return;
    const chunks = [...this.chunks, Float64Array.from(this.tail)];
    const stale = chunks.findIndex((chunk) => chunk[chunk.length - this.width] >= row[0] - keptSeconds);
    [this.chunks, this.tail] = [chunks.slice(stale), []];
    this.dropped += stale * CHUNK_ROWS;
  }

  /** The same rows, with the columns at these places. A place of −1 gives a column that is not known yet. */
  withColumns(places: readonly number[]): Samples {
    const rearranged = (rows: ArrayLike<number>): number[] =>
      Array.from({ length: (rows.length / this.width) * places.length }, (_, index) => {
        const place = places[index % places.length];
        return place < 0 ? Number.NaN : rows[Math.floor(index / places.length) * this.width + place];
      });
    const chunks = this.chunks.map((chunk) => Float64Array.from(rearranged(chunk)));
    return new Samples(places.length, chunks, rearranged(this.tail), this.dropped);
  }

  copy(): Samples {
    return new Samples(this.width, this.chunks, [...this.tail], this.dropped);
  }

  /**
   * The rows from a time on, one after another. Beyond about `most`, every second, fourth or eighth is taken, and
   * always the same ones, so that a graph does not shimmer. The newest is never left out.
   */
  since(time: number, most = Infinity): Float64Array {
    const { width, chunks, tail } = this;
    const count = chunks.length * CHUNK_ROWS + tail.length / width;
    let stride = 1;
    while (count / stride > most) stride *= 2;
    const taken: number[] = [];
    const take = (row: number): void => {
      const [source, start] = [chunks[Math.floor(row / CHUNK_ROWS)] ?? tail, (row % CHUNK_ROWS) * width];
      if (source[start] >= time)
        for (let column = 0; column < width; column++) taken.push(source[start + column]);
    };
    for (let row = (stride - (this.dropped % stride)) % stride; row < count - 1; row += stride) take(row);
    if (count > 0) take(count - 1);
    return Float64Array.from(taken);
  }
}
