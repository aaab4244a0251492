import type * as Util from 'node:util';
import type * as Threads from 'node:worker_threads';

interface BuiltIns {
  'node:fs': { readFileSync(path: string, encoding: 'utf8'): string };
  'node:os': { availableParallelism(): number };
  'node:process': { constrainedMemory?(): number | undefined };
  'node:stream/web': Pick<typeof globalThis, 'DecompressionStream'>;
  'node:timers': { setImmediate(callback: () => void): void };
  'node:util': typeof Util;
  'node:worker_threads': typeof Threads;
}

/** One of Node's modules, where there is Node. No bundler sees an import in this. */
export function builtIn<Name extends keyof BuiltIns>(name: Name): BuiltIns[Name] | undefined {
  // Electron's windows have Node too, but not its workers.
  if (typeof Worker === 'function' && typeof document === 'object') return undefined;
  const node = (globalThis as { process?: { getBuiltinModule?(name: string): unknown } }).process;
  return node?.getBuiltinModule?.(name) as BuiltIns[Name] | undefined;
}

/** Runs the engine's script on a thread. worker/scope.ts is the other end. */
export function startNodeWorker(
  threads: typeof Threads,
  script: string,
  name: string,
): Threads.Worker {
  // The caller's flags, such as --input-type, are not for this script.
  return new threads.Worker(script, { eval: true, execArgv: [], workerData: { script, name } });
}
