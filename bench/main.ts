// `npm run bench -- [--json] [--only NAME]`. Each file in cases/ exports a list called `cases`.
import { Command, Option } from "commander";
import { type BenchCase, type BenchResult, measure } from "./harness.ts";

const files = import.meta.glob<{ cases: BenchCase[] }>("./cases/*.ts", { eager: true });
const cases = Object.values(files).flatMap((file) => file.cases);

const options = new Command("npm run bench --")
  .option("--json", "print JSON")
  .addOption(new Option("--only <name...>", "run only these cases").choices(cases.map(({ name }) => name)))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ json?: boolean; only?: string[] }>();

const results: BenchResult[] = [];
for (const benchCase of cases.filter(({ name }) => options.only?.includes(name) ?? true)) {
  const result = await measure(benchCase);
  results.push(result);
  const { name, oursMs, peer, peerMs, ratio } = result;
  const line = `${name}: ${ratio.toFixed(2)}× (ours ${oursMs.toFixed(2)} ms, ${peer} ${peerMs.toFixed(2)} ms)`;
  if (options.json) console.error(line);
  else console.log(line);
}
if (options.json) console.log(JSON.stringify({ results }));
