// Enforces the layering of `src/` and keeps the host out of everything that feeds the simulation.
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { filesUnder, readText } from "./files.js";

/** A folder imports only from those after it. */
const layers =
  "app cli index.ts runtime render formats script world solvers scene thyme sand-rules base".split(" ");

const mayUseHost = /^src\/(app|cli|render)\/|^src\/base\/platform\.ts$/;

const hostUses = [
  [/from "node:|import\("node:/, "imports a Node builtin"],
  [/(?<![./\w])(document|window|navigator|process|localStorage)\.\w/, "uses a host object"],
  [/\bDate\.now\b|new Date\b|\bperformance\.now\b|\bset(Timeout|Interval)\(/, "reads a clock"],
  [/\bMath\.random\b/, "uses Math.random; take the world's generator"],
  [
    /\bMath\.(a?sinh?|a?cosh?|a?tanh?|atan2|hypot|exp|expm1|log\w*|pow|cbrt)\b|[\w)] \*\* /,
    "uses maths on which engines differ; take it from base/math.ts",
  ],
];

const withoutComments = (source) => source.replace(/\/\*[\s\S]*?\*\/|(?<![:"'`])\/\/.*/g, "");

/** The rules that one source file breaks, as sentences. */
export function faultsIn(path, source) {
  const code = withoutComments(source);
  const [, layer, solver] = path.split("/");
  const faults = layers.includes(layer) ? [] : [`${path} is in no known layer`];
  for (const [, specifier] of code.matchAll(/(?:from|import)\s*\(?"(\.[^"]*)"/g)) {
    const [top, targetLayer, targetSolver] = posix.join(posix.dirname(path), specifier).split("/");
    if (top === "examples" || top === "package.json") continue;
    const upward = top !== "src" || layers.indexOf(targetLayer) < layers.indexOf(layer);
    const sideways = layer === "solvers" && targetLayer === "solvers" && solver !== targetSolver;
    if (upward || sideways) faults.push(`${path} may not import ${specifier}`);
  }
  if (!mayUseHost.test(path)) {
    for (const [pattern, fault] of hostUses) if (pattern.test(code)) faults.push(`${path} ${fault}`);
  }
  return faults;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sources = filesUnder("src").filter((path) => /\.tsx?$/.test(path));
  const faults = sources.flatMap((path) => faultsIn(path, readText(path)));
  for (const fault of faults) console.error(fault);
  process.exit(faults.length > 0 ? 1 : 0);
}
