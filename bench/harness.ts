// Times our code against a peer. The two take turns within one run, so a change in the machine's load hits both.

export interface Contender {
  /** One unit of the work that is compared, such as a step. */
  run(): unknown;
  dispose?(): unknown;
}

export interface BenchCase {
  readonly name: string;
  readonly peer: string;
  /** Units that each side runs before timing starts, and then in each timed turn. */
  readonly warmUp: number;
  readonly turnLength: number;
  readonly turns: number;
  /** Either side may be asynchronous. `check` throws unless both did the work that the case claims. */
  prepare(): Promise<{ ours: Contender; peer: Contender; check?(): unknown }>;
}

export interface BenchResult {
  readonly name: string;
  readonly oursMs: number;
  readonly peer: string;
  readonly peerMs: number;
  readonly ratio: number;
}

async function millisecondsPerUnit(contender: Contender, units: number): Promise<number> {
  const started = performance.now();
  for (let unit = 0; unit < units; unit++) await contender.run();
  return (performance.now() - started) / units;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each side's time is the median of its turns. */
export async function measure(benchCase: BenchCase): Promise<BenchResult> {
  const { ours, peer, check } = await benchCase.prepare();
  const sides = [ours, peer];
  const times: number[][] = [[], []];
  for (const side of sides) await millisecondsPerUnit(side, benchCase.warmUp);
  for (let turn = 0; turn < benchCase.turns; turn++) {
    for (const index of turn % 2 === 0 ? [0, 1] : [1, 0])
      times[index].push(await millisecondsPerUnit(sides[index], benchCase.turnLength));
  }
  await check?.();
  for (const side of sides) await side.dispose?.();
  const [oursMs, peerMs] = times.map(median);
  return { name: benchCase.name, oursMs, peer: benchCase.peer, peerMs, ratio: peerMs / oursMs };
}
