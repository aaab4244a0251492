import { aFunction, satisfying, wholeNumber, type Checks } from '../common/checks.js';
import { InfogainError, type Warning } from '../common/errors.js';
import { Engine } from './engine.js';
import { nextTurn } from './next-turn.js';
import type { Operation, Operations, ResultOf } from './operations.js';
import type { Progress, Reply, Step } from './protocol.js';
import { whenAborted } from './signals.js';

/** The options of every function that computes. */
export interface RunOptions {
  /** The most threads to use: by default one a core. A page without shared memory has one. */
  threads?: number;
  /** Aborting it rejects the call with the signal's reason, and stops the work. */
  signal?: AbortSignal;
  /** Called as the work goes on. If it throws, the call rejects with that error. */
  onProgress?: (progress: Progress) => void;
}

export const runChecks: Checks<RunOptions> = {
  threads: wholeNumber(1),
  signal: satisfying(
    'an AbortSignal',
    (value) => typeof (value as Partial<AbortSignal> | null)?.addEventListener === 'function',
  ),
  onProgress: aFunction,
};

/** Each thread is a worker, and more than this are never a gain. */
const mostThreads = 64;
/** How long a call may keep its caller's thread, in milliseconds. */
const longestTurn = 12;

/** The result of a step, once the request that carried it has been answered. */
export interface Later<Result> {
  readonly value: Result;
}

/**
 * One public call's conversation with the engine. Steps gather until `flush`, so that a small call
 * is one round trip. Once the call has ended, for whatever reason, every method throws that reason.
 */
export class Call {
  readonly engine = Engine.get();
  readonly session = this.engine.newId();
  readonly warnings: Warning[] = [];

  readonly #options: RunOptions;
  #steps: { step: Step; value: unknown }[] = [];
  #lent: ArrayBuffer[] = [];
  readonly #waiting = new Map<number, (reason: unknown) => void>();
  #ending: { reason: unknown } | undefined;
  #onEnd: (reason: unknown) => void = () => undefined;
  #turnStart = performance.now();
  #keepSession = false;
  #heldColumns = 0;
  readonly #retained: object[] = [];

  /** Runs `work`, and frees what it left in the engine. It rejects at once on an abort or a crash. */
  static async run<Result>(
    options: RunOptions,
    work: (call: Call) => Promise<Result>,
  ): Promise<Result> {
    const { signal } = options;
    if (signal?.aborted) throw signal.reason;
    const call = new Call(options);
    const release = call.engine.use((death) => call.#end(death));
    const stopListening = signal && whenAborted(signal, () => call.#end(signal.reason));
    try {
      return await new Promise<Result>((resolve, reject) => {
        call.#onEnd = reject;
        call.engine.started.then(() => (call.assertOpen(), work(call))).then(resolve, reject);
      });
    } catch (error) {
      call.#keepSession = false;
      throw isAllocationFailure(error) ? outOfMemory(error) : error;
    } finally {
      call.#end(finished);
      stopListening?.();
      if (!call.#keepSession) call.engine.closeSession(call.session);
      release();
    }
  }

  private constructor(options: RunOptions) {
    this.#options = options;
  }

  get threads(): number {
    const { sharesMemory, cores } = this.engine;
    return sharesMemory ? Math.min(this.#options.threads ?? cores, mostThreads) : 1;
  }

  /** Adds a step to the next request. */
  send<Name extends Operation>(
    operation: Name,
    ...[request]: Parameters<Operations[Name]>
  ): Later<ResultOf<Name>> {
    const later = { step: [operation, request] satisfies Step, value: undefined as ResultOf<Name> };
    this.#steps.push(later);
    return later;
  }

  get hasSteps(): boolean {
    return this.#steps.length > 0;
  }

  /** Moves memory to the engine with the next request, in place of a copy. */
  lend(memory: ArrayBuffer): void {
    this.#lent.push(memory);
  }

  /** Sends a step and all before it, and resolves to its result. */
  async ask<Name extends Operation>(
    operation: Name,
    ...request: Parameters<Operations[Name]>
  ): Promise<ResultOf<Name>> {
    const later = this.send(operation, ...request);
    await this.flush();
    return later.value;
  }

  /** Sends the gathered steps, and resolves to the memory that was lent. A failure ends the call. */
  flush({ concurrent = false } = {}): Promise<ArrayBuffer[]> {
    this.assertOpen();
    const laters = this.#steps;
    const lent = this.#lent;
    this.#steps = [];

    this.#lent = [];
    const id = this.engine.newId();
    const answered = new Promise<ArrayBuffer[]>((resolve, reject) => {
      this.#waiting.set(id, reject);
      const onReply = ({ results, warnings, error, lent }: Reply): void => {
        if (error) return this.#end(new InfogainError(error.code, error.message, error));
        this.#waiting.delete(id);
        this.#turnStart = performance.now();
        laters.forEach((later, i) => (later.value = results[i]));
        for (const warning of warnings) this.warnings.push(warning);
        resolve(lent);
      };
      this.engine.request(
        {
          type: 'request',
          id,
          session: this.session,
          threads: this.threads,
          steps: laters.map(({ step }) => step),
          concurrent,
          // Concurrent requests are parts of one phase, which their sender reports.
          reportProgress: !concurrent && this.#options.onProgress !== undefined,
          lent,
        },
        { onReply, onProgress: (progress) => this.report(progress) },
      );
    });
    // The call itself rejects, so a request that nobody awaits yet is no unhandled rejection.
    answered.catch(() => undefined);
    return answered;
  }

  report(progress: Progress): void {
    try {
      if (!this.#ending) this.#options.onProgress?.(progress);
    } catch (error) {
      this.#end(error);
    }
  }

  /** True when long work on the caller's thread should `await call.yield()`. */
  get shouldYield(): boolean {
    return performance.now() - this.#turnStart > longestTurn;
  }

  /** Lets the caller's event loop run, so that a page stays alive and an abort is heard. */
  async yield(): Promise<void> {
    await new Promise<void>(nextTurn);
    this.#turnStart = performance.now();
    this.assertOpen();
  }

  /** Runs `work` over 0 to `count` in slices of about `size`, yielding between them. */
  async inSlices(
    count: number,
    size: number,
    work: (begin: number, end: number) => void,
  ): Promise<void> {
    const step = Math.max(1, Math.floor(size));
    for (let begin = 0; begin < count; begin += step) {
      if (this.shouldYield) await this.yield();
      this.assertOpen();
      work(begin, Math.min(begin + step, count));
    }
  }

  /** An array of `count` values, made in slices of about `size`. */
  async build<Value>(
    count: number,
    size: number,
    valueAt: (index: number) => Value,
  ): Promise<Value[]> {
    const values = new Array<Value>(count);
    await this.inSlices(count, size, (begin, end) => {
      for (let index = begin; index < end; index++) values[index] = valueAt(index);
    });
    return values;
  }

  assertOpen(): void {
    if (this.#ending) throw this.#ending.reason;
  }

  /** Sets aside places for columns among those that the session holds, and returns the first. */
  holdColumns(count: number): number {
    return (this.#heldColumns += count) - count;
  }

  /** Keeps something from the garbage collector for as long as the call lasts. */
  retain(value: object): void {
    this.#retained.push(value);
  }

  /** Leaves the session open if the call succeeds. */
  keepSession(): void {
    this.#keepSession = true;
  }

  #end(reason: unknown): void {
    if (this.#ending) return;
    this.#ending = { reason };
    this.#onEnd(reason);
    for (const [id, reject] of this.#waiting) {
      this.engine.forget(id);
      reject(reason);
    }
  }
}

const finished = /* @__PURE__ */ new InfogainError('internal', 'The call has finished.');

const isAllocationFailure = (error: unknown): boolean =>
  error instanceof RangeError &&
  /allocation failed|invalid (typed )?array length|invalid string length/i.test(error.message);

const outOfMemory = (cause: unknown): InfogainError =>
  new InfogainError(
    'out-of-memory',
    'There is not enough memory for this table. Use fewer rows or columns.',
    { cause },
  );
