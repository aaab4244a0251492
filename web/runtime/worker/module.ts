import createEngine from '#emscripten';
import { XzReadableStream } from 'xz-decompress';
import type { ResultOf } from '../operations.js';
import { mostMemory, type Progress, type Reply, type Step } from '../protocol.js';

/** `Context::State` */
export const State = { finished: 0, working: 1, waitingForThreads: 2 } as const;

/** A job is an operation under way. Times are in microseconds. See cpp/bindings/jobs.cpp. */
export interface EngineModule {
  startJob(id: number, session: number, threads: number, ...step: Step): void;
  /** Gives a `State`. */
  advanceJob(id: number, slice: number, timeout: number): number;
  progressOfJob(id: number): Progress | undefined;
  /** Frees a job that has finished. */
  finishJob(id: number): Partial<Pick<Reply, 'warnings' | 'error'>> & { result?: unknown };
  /** Frees a job that has not, or gives false while a thread is still at it. */
  cancelJob(id: number, timeout: number): boolean;
  closeSession(session: number): void;
}

/** In bytes. No caller's job or session has the number 0. */
export function usedMemory(module: EngineModule): number {
  module.startJob(0, 0, 1, 'memoryUse', undefined);
  while (module.advanceJob(0, 1000, 0) !== State.finished);
  return (module.finishJob(0).result as ResultOf<'memoryUse'>).used;
}

const pageBytes = 65536;

/**
 * Shared memory must be reserved whole, which iOS refuses for 4 GB, so this tries less and less.
 * It starts at the 16 MB that Emscripten builds for.
 */
export function reserveSharedMemory(): { memory: WebAssembly.Memory; limit: number } | undefined {
  for (let limit = mostMemory; limit >= 256 << 20; limit /= 2) {
    try {
      const pages = { initial: (16 << 20) / pageBytes, maximum: limit / pageBytes };
      return { memory: new WebAssembly.Memory({ ...pages, shared: true }), limit };
    } catch {
      continue;
    }
  }
  return undefined;
}

async function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  // Not by a `Response`, which in Chromium would hide that a policy forbids WebAssembly.
  const parts: BlobPart[] = [];
  await new XzReadableStream(new Blob([packed]).stream()).pipeTo(
    new WritableStream({ write: (part: Uint8Array<ArrayBuffer>) => void parts.push(part) }),
  );
  return new Blob(parts).arrayBuffer();
}

export async function loadModule(
  packedWasm: string,
  wasmMemory?: WebAssembly.Memory,
): Promise<EngineModule> {
  const compiled = await WebAssembly.compile(await unpack(packedWasm));
  return new Promise((resolve, reject) => {
    createEngine({
      wasmMemory,
      instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ): void {
        WebAssembly.instantiate(compiled, imports).then(
          (instance) => receive(instance, compiled),
          reject,
        );
      },
      // A fault reaches the caller as an error. Nothing is printed.
      print: () => undefined,
      printErr: () => undefined,
    }).then((module) => resolve(module as EngineModule), reject);
  });
}
