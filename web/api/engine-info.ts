import { Call } from '../runtime/call.js';
import { Engine } from '../runtime/engine.js';
import { canShareMemory } from '../runtime/host.js';

export interface EngineInfo {
  /** The threads that a call uses by default. */
  threads: number;
  /** Why there is only one thread, if so. */
  reason?: string;
  /** The engine needs WebAssembly SIMD, so one that has started has it. */
  simd: boolean;
  version: string;
  /** The engine's memory in bytes: what is in use, and what it has taken from the system. */
  memory: { used: number; reserved: number };
}

const withoutSharedMemory =
  'Threads need shared memory, which a page has only when it is served over HTTPS or from localhost, with the headers ' +
  '`Cross-Origin-Opener-Policy: same-origin` and `Cross-Origin-Embedder-Policy: require-corp`.';

function whyOneThread({ sharesMemory }: Engine): string {
  if (sharesMemory) return 'This machine, or its container, has one core or little memory.';
  return canShareMemory()
    ? 'Threads need shared memory, which this device refused.'
    : withoutSharedMemory;
}

/** Starts the engine if need be, and says what it runs with. */
export function engineInfo(): Promise<EngineInfo> {
  return Call.run({}, async (call) => {
    const { used, reserved } = await call.ask('memoryUse');
    return {
      threads: call.threads,
      ...(call.threads === 1 && { reason: whyOneThread(call.engine) }),
      simd: true,
      version: INFOGAIN_VERSION,
      memory: { used, reserved },
    };
  });
}

/**
 * Frees the engine's workers and memory. Calls under way reject, and Tables are lost. The next call
 * starts it again. Node exits without this.
 */
export function shutdown(): Promise<void> {
  return Promise.resolve(Engine.shutDown());
}
