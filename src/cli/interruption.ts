// Ctrl+C and SIGTERM. Node hears them only between tasks, so nothing that is written in one go is cut short.

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const cleanUps = new Set<() => void>();
let isListening = false;

function stop(signal: NodeJS.Signals): void {
  try {
    for (const cleanUp of cleanUps) cleanUp();
  } finally {
    // The process then ends by the signal itself, as a shell expects.
    for (const each of SIGNALS) process.off(each, stop);
    process.kill(process.pid, signal);
  }
}

/** From now on, a signal waits for the task in hand. Long work must then pause now and then, as `runTo` does. */
export function deferSignals(): void {
  if (isListening) return;
  isListening = true;
  for (const signal of SIGNALS) process.on(signal, stop);
}

/** Runs `cleanUp` if the process is interrupted before the function that this returns is called. */
export function onInterruption(cleanUp: () => void): () => void {
  deferSignals();
  cleanUps.add(cleanUp);
  return () => void cleanUps.delete(cleanUp);
}
