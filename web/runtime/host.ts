// What differs between Node and a browser.

import { builtIn, startNodeWorker } from './node.js';
import type { FromWorker, ToWorker } from './protocol.js';
import { trustedUrl } from './trusted-url.js';

export interface EngineWorker {
  post(message: ToWorker, transfer?: ArrayBuffer[]): void;
  /** Whether it keeps a Node process alive. */
  hold(held: boolean): void;
  terminate(): void;
}

export interface WorkerListener {
  onMessage(message: FromWorker): void;
  /** The cause is empty if the browser gave none. */
  onDeath(cause: string): void;
}

export function startWorker(script: string, listener: WorkerListener): EngineWorker {
  const threads = builtIn('node:worker_threads');
  if (threads) {
    const worker = startNodeWorker(threads, script, 'infogain');
    worker.on('message', (message: FromWorker) => listener.onMessage(message));
    worker.on('error', (error) => listener.onDeath(String(error)));
    worker.on('exit', (code) => listener.onDeath(`its worker exited with code ${code}`));
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  if (typeof Worker !== 'function') {
    throw new Error(
      'there are no workers here. It needs a browser, Node 20.16 or later, Deno or Bun',
    );
  }
  // The engine starts its threads from this URL too, so it lives as long as the worker.
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(trustedUrl(url), { name: 'infogain' });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => listener.onMessage(data);
  worker.onmessageerror = (): void => listener.onDeath('a reply could not be read');
  worker.onerror = (event: Partial<ErrorEvent>): void => {
    event.preventDefault?.();
    listener.onDeath(event.message ?? '');
  };
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    hold: () => undefined,
    terminate: () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

export function canShareMemory(): boolean {
  const { crossOriginIsolated } = globalThis as { crossOriginIsolated?: boolean };
  return typeof SharedArrayBuffer === 'function' && crossOriginIsolated !== false;
}
