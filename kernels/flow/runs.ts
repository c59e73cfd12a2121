// Finds the connected patches of a plane, by union–find over the runs of set bits in its rows.
import { endByte, flow, fromLeft, lowestSite, rowBytes, stride, wordOf } from "./state";

@unmanaged
export class Run {
  /** Sites: its first, and the one after its last. */
  first: i32;
  end: i32;
  /** The number of its patch's lowest run. */
  patch: i32;
  /** In that lowest run, whatever the caller wants to know of the patch. It starts at 0. */
  notes: i32;
}

export function runAt(number: i32): Run {
  return changetype<Run>(flow.list + number * offsetof<Run>());
}

export function patchOf(run: Run): Run {
  return runAt(run.patch);
}

function rootOf(number: i32): i32 {
  let root = number;
  while (runAt(root).patch !== root) {
    runAt(root).patch = patchOf(runAt(root)).patch;
    root = runAt(root).patch;
  }
  return root;
}

function listRuns(plane: usize): i32 {
  let edges = 0;
  for (let word = 0; word <= endByte + rowBytes; word += 4) {
    for (let bits = wordOf(plane, word) ^ fromLeft(plane, word); bits !== 0; bits &= bits - 1) {
      const run = runAt(edges >> 1);
      if (edges & 1) run.end = lowestSite(word, bits);
      else {
        run.first = lowestSite(word, bits);
        run.patch = edges >> 1;
        run.notes = 0;
      }
      edges++;
    }
  }
  return edges >> 1;
}

/** Returns how many runs there are. They last until the flow's list is next used. */
export function findPatches(plane: usize, joinsCorners: bool): i32 {
  const count = listRuns(plane);
  const slack = i32(joinsCorners);
  for (let number = 0, lowest = 0; number < count; number++) {
    const first = runAt(number).first - stride - slack;
    const end = runAt(number).end - stride + slack;
    while (runAt(lowest).end <= first) lowest++;
    for (let below = lowest; below < number && runAt(below).first < end; below++) {
      const own = rootOf(number);
      const other = rootOf(below);
      runAt(max(own, other)).patch = min(own, other);
    }
  }
  for (let number = 0; number < count; number++) runAt(number).patch = patchOf(runAt(number)).patch;
  return count;
}

export function firstWord(run: Run): i32 {
  return (run.first >> 5) << 2;
}

export function lastWord(run: Run): i32 {
  return ((run.end - 1) >> 5) << 2;
}

/** The bits of a word that lie in a run. */
export function bitsIn(run: Run, word: i32): i32 {
  const start = word << 3;
  return i32((u64(1) << min(run.end - start, 32)) - (u64(1) << max(run.first - start, 0)));
}

export function meets(run: Run, plane: usize): bool {
  for (let word = firstWord(run); word <= lastWord(run); word += 4)
    if (wordOf(plane, word) & bitsIn(run, word)) return true;
  return false;
}

export function draw(run: Run, plane: usize): void {
  for (let word = firstWord(run); word <= lastWord(run); word += 4)
    store<i32>(plane + word, wordOf(plane, word) | bitsIn(run, word));
}

export function erase(run: Run, plane: usize): void {
  for (let word = firstWord(run); word <= lastWord(run); word += 4)
    store<i32>(plane + word, wordOf(plane, word) & ~bitsIn(run, word));
}
