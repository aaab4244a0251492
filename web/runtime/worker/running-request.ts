import type { FromWorker, Progress, Reply, Request } from '../protocol.js';
import { State, type EngineModule, type Job } from './module.js';

export type Post = (message: FromWorker, transfer?: ArrayBuffer[]) => void;

/** Milliseconds between two reports of progress. */
const progressInterval = 40;

/** A request, from its arrival to its reply. */
export class RunningRequest {
  started = false;

  readonly #reply: Reply;
  #job: Job | undefined;
  #reported = { at: performance.now(), phase: '', done: -1 };

  constructor(
    readonly request: Request,
    private readonly module: EngineModule,
    private readonly post: Post,
  ) {
    this.#reply = { type: 'reply', id: request.id, results: [], warnings: [], lent: request.lent };
  }

  get failed(): boolean {
    return this.#reply.error !== undefined;
  }

  /** Works for about `slice` microseconds, and returns a `State`. It replies when it finishes. */
  advance(slice: number, patience: number): number {
    const { session, threads, steps, lent } = this.request;
    this.started = true;
    for (let step; !this.failed && (step = steps[this.#reply.results.length]);) {
      const job = (this.#job ??= new this.module.Job(session, threads, ...step));
      const state = job.advance(slice, patience);
      if (this.request.reportProgress) this.#report(job.progress(), state === State.finished);
      if (state !== State.finished) return state;

      const { result, warnings = [], error } = job.outcome();
      job.delete();
      this.#job = undefined;
      this.#reply.results.push(result);
      for (const warning of warnings) this.#reply.warnings.push(warning);
      if (error) this.#reply.error = error;
    }
    this.post(this.#reply, [...lent, ...largeBuffersIn(this.#reply.results)]);
    return State.finished;
  }

  /** Stops the work. False while a thread is still at it. */
  cancel(patience: number): boolean {
    if (this.#job && !this.#job.cancel(patience)) return false;
    this.#job?.delete();
    this.#job = undefined;
    return true;
  }

  #report(progress: Progress | undefined, isLast: boolean): void {
    const last = this.#reported;
    if (!progress || (progress.phase === last.phase && progress.done === last.done)) return;
    const at = performance.now();
    if (!isLast && at - last.at < progressInterval) return;
    this.#reported = { at, ...progress };
    this.post({ type: 'progress', id: this.request.id, progress });
  }
}

/** The memory in a result that is quicker to move than to copy. */
function largeBuffersIn(value: unknown): ArrayBuffer[] {
  if (typeof value !== 'object' || value === null) return [];
  if (ArrayBuffer.isView(value)) {
    return value.buffer instanceof ArrayBuffer && value.byteLength > 65536 ? [value.buffer] : [];
  }
  if (Array.isArray(value) && typeof value[0] === 'string') return [];
  return Object.values(value).flatMap(largeBuffersIn);
}
