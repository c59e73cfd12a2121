// The only file below the app and the command line that asks what host it runs on.

export interface Thread {
  stop(): void;
}

const nodeProcess = globalThis.process?.versions?.node ? globalThis.process : undefined;

/** Browsers share memory between threads only on cross-origin isolated pages. */
export function canShareMemory(): boolean {
  return (
    typeof SharedArrayBuffer === "function" && (nodeProcess !== undefined || globalThis.crossOriginIsolated)
  );
}

/** WebGPU, where the host has it. */
export function hostGpu(): GPU | undefined {
  return globalThis.navigator?.gpu;
}

/** A page's main thread may spin but never wait. */
export function canBlock(): boolean {
  return nodeProcess !== undefined || typeof document === "undefined";
}

/**
 * Starts a thread that calls `main(data, ready)`, and resolves once it calls `ready`. The function arrives as
 * source text, so that no bundler has to know about it.
 */
export function startThread(main: string, data: unknown): Promise<Thread> {
  return new Promise((resolve, reject) => {
    if (nodeProcess) {
      const { Worker } = nodeProcess.getBuiltinModule("node:worker_threads");
      const source = `const { workerData, parentPort } = process.getBuiltinModule("node:worker_threads");
        (${main})(workerData, () => parentPort.postMessage(0));`;
      const worker = new Worker(source, { eval: true, workerData: data });
      worker.once("error", reject).once("message", () => {
        worker.unref();
        resolve({ stop: () => void worker.terminate() });
      });
      return;
    }
    const source = `onmessage = ({ data }) => (${main})(data, () => postMessage(0));`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url);
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = () => {
      URL.revokeObjectURL(url);
      resolve({ stop: () => worker.terminate() });
    };
    worker.postMessage(data);
  });
}
