// Makes a Node thread look like a web worker, which is all that the rest of the script knows.

import { builtIn, startNodeWorker } from '../node.js';
import { trustedUrl } from '../trusted-url.js';

type Handler = ((event: unknown) => void) | undefined;

const threads = builtIn('node:worker_threads');

if (threads?.parentPort) {
  const [node, port] = [threads, threads.parentPort];
  const { script, name } = threads.workerData as { script: string; name: string };

  /** How Emscripten starts a thread. */
  const Worker = class {
    onmessage: Handler;
    onerror: Handler;
    readonly #worker;

    constructor(_url: string, options: { name: string }) {
      this.#worker = startNodeWorker(node, script, options.name);
      this.#worker.on('message', (data: unknown) => this.onmessage?.({ data }));
      this.#worker.on('error', (error) => this.onerror?.(error));
      this.#worker.on('exit', (code) =>
        this.onerror?.(new Error(`a thread exited with code ${code}`)),
      );
    }

    postMessage(message: unknown): void {
      this.#worker.postMessage(message);
    }
  };

  const globals = {
    self: globalThis,
    name,
    location: { href: 'blob:infogain' },
    postMessage: port.postMessage.bind(port),
    onmessage: undefined,
    Worker,
  };
  // Deno has these already, and some cannot be assigned.
  for (const [key, value] of Object.entries(globals))
    Object.defineProperty(globalThis, key, { value, writable: true, configurable: true });
  port.on('message', (data: unknown) => (globalThis.onmessage as Handler)?.({ data }));
} else if ('trustedTypes' in globalThis && typeof Worker === 'function') {
  // A worker has its page's policy, and Emscripten starts threads from a plain string.
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(trustedUrl(String(url)), options);
    }
  };
}
