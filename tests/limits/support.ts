import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { pack } from "../../src/scene/packed-property.ts";
import { cliPath } from "../support/cli.ts";

/** Far above what any case needs, and far below what the work that it is spared would. */
const [MOST_MEGABYTES, MOST_SECONDS] = [900, 20];
const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs the real command line, which must stay within a cap on processor time and memory. */
export function capped(...words) {
  const { status, stderr, output } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, cliPath, ...words],
    {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      timeout: 150_000,
    },
  );
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  expect(maxRSS / 1024).toBeLessThan(MOST_MEGABYTES);
  expect((userCPUTime + systemCPUTime) / 1e6).toBeLessThan(MOST_SECONDS);
  return { status, stderr };
}

export function refusalOf(path, command = ["info"]) {
  const { status, stderr } = capped(...command, path);
  expect([status, stderr.trim().split("\n").length], stderr.slice(0, 500)).toEqual([1, 1]);
  return stderr;
}

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const packedZeros = (count) => pack("u8", new Uint8Array(count));
