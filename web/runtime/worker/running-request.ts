import type { FromWorker, Progress, Reply, Request } from '../protocol.js';
import { State, type EngineModule } from './module.js';

export type Post = (message: FromWorker, transfer?: ArrayBuffer[]) => void;

/** Milliseconds between two reports of progress. */
const progressInterval = 40;

/** A request, from its arrival to its reply. */
export class RunningRequest {
  started = false;

  readonly #reply: Reply;
  /** Its steps are jobs one after another, each under the request's own id. */
  #hasJob = false;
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
  advance(slice: number, timeout: number): number {
    const { module } = this;
    const { id, session, threads, steps, lent } = this.request;
    this.started = true;
    for (let step; !this.failed && (step = steps[this.#reply.results.length]);) {
      if (!this.#hasJob) module.startJob(id, session, threads, ...step);
      this.#hasJob = true;
      const state = module.advanceJob(id, slice, timeout);
      if (this.request.reportProgress)
        this.#report(module.progressOfJob(id), state === State.finished);
      if (state !== State.finished) return state;

      const { result, warnings = [], error } = module.finishJob(id);
      this.#hasJob = false;
      this.#reply.results.push(result);
      for (const warning of warnings) this.#reply.warnings.push(warning);
      if (error) this.#reply.error = error;
    }
    this.post(this.#reply, addLargeBuffers(this.#reply.results, [...lent]));
    return State.finished;
  }

  /** Stops the work. False while a thread is still at it. */
  cancel(timeout: number): boolean {
    this.#hasJob &&= !this.module.cancelJob(this.request.id, timeout);
    return !this.#hasJob;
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

/** Lists the memory in a result that is quicker to move than to copy. */
function addLargeBuffers(value: unknown, list: ArrayBuffer[]): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength > 65536 && value.buffer instanceof ArrayBuffer) list.push(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const part of Object.values(value)) addLargeBuffers(part, list);
  }
  return list;
}
