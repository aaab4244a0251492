import type { Call } from './call.js';
import type { BufferRef } from './operations.js';

/** Up to this size, bytes ride in the request: copying them costs less than asking for room. */
export const smallBytes = 256 * 1024;

/**
 * A block of the engine's memory, to be filled again and again so that it stays in cache. With
 * shared memory the caller writes straight into it. Without, the bytes move there by message.
 */
export class EngineBuffer {
  readonly #call: Call;
  readonly #id: number;
  #bytes: Uint8Array = new Uint8Array(0);
  #isShared = false;
  #inUse: Promise<ArrayBuffer[]> | undefined;

  constructor(call: Call) {
    this.#call = call;
    this.#id = call.engine.newId();
  }

  /** Waits until the engine is done with the last contents. */
  async free(): Promise<void> {
    const returned = (await this.#inUse)?.at(-1);
    this.#inUse = undefined;
    if (returned && !this.#isShared) this.#bytes = new Uint8Array(returned);
  }

  /**
   * Room to write `size` bytes, aligned to 8. The engine frees it when the call ends, so check
   * `call.assertOpen()` between any `await` and a write.
   */
  async open(size: number): Promise<Uint8Array> {
    await this.free();
    if (this.#bytes.length < size) {
      this.#isShared ||= this.#call.engine.sharesMemory && size > smallBytes;
      this.#bytes = this.#isShared ? await this.#share(size) : new Uint8Array(size);
    }
    this.#call.assertOpen();
    return this.#bytes.subarray(0, size);
  }

  /** Names the first `size` bytes, for one step of the call's next request. */
  reference(size: number): BufferRef {
    if (this.#isShared) return { id: this.#id, size };
    const bytes = this.#bytes.subarray(0, size);
    if (size > smallBytes) this.#call.lend(bytes.buffer as ArrayBuffer);
    return { id: this.#id, size, bytes };
  }

  /** Sends the call's request. The buffer is not opened again until that is answered. */
  flush(options?: { concurrent: boolean }): Promise<unknown> {
    return (this.#inUse = this.#call.flush(options));
  }

  async #share(size: number): Promise<Uint8Array> {
    const concurrent = !this.#call.hasSteps;
    const view = this.#call.send('shareBuffer', { id: this.#id, size });
    await this.#call.flush({ concurrent });
    return view.value;
  }
}
