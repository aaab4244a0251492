import { nextTurn } from '../next-turn.js';
import type { Request } from '../protocol.js';
import { State, usedMemory, type EngineModule } from './module.js';
import { RunningRequest, type Post } from './running-request.js';

/** Microseconds of work between two looks at the messages. */
const slice = 4000;
/** Microseconds to wait for other threads, when there is nothing else to do. */
const timeout = 300;
/** Sessions that start at once. More short ones would only hold more memory together. */
const mostAtOnce = 4;
/** If none of them ends in this many milliseconds they are long, and another joins them. */
const longestWait = 25;

interface Queue {
  requests: RunningRequest[];
  takesTurns: boolean;
  /** Its work is to stop: it failed, or was closed. */
  stopping: boolean;
  closed: boolean;
}

/** Shares the engine's thread among sessions, and never holds it for long. */
export class Scheduler {
  readonly #queues = new Map<number, Queue>();
  /** Their callers may have sent more before hearing of it, which would build on nothing. */
  readonly #failed = new Set<number>();
  #turnIsDue = false;
  #lastJoinedAt = 0;

  constructor(
    private readonly module: EngineModule,
    private readonly post: Post,
    /** In bytes. */
    private readonly memoryLimit: number,
  ) {}

  add(request: Request): void {
    if (this.#failed.has(request.session)) return;
    const queue = this.#queues.get(request.session) ?? {
      requests: [],
      takesTurns: false,
      stopping: false,
      closed: false,
    };
    this.#queues.set(request.session, queue);
    queue.requests.push(new RunningRequest(request, this.module, this.post));
    // A lone request needs no turn of the event loop first.
    if (!this.#turnIsDue) this.#turn();
  }

  close(session: number): void {
    const queue = this.#queues.get(session);
    if (queue) queue.stopping = queue.closed = true;
    else this.#free(session);
  }

  #free(session: number): void {
    this.#failed.delete(session);
    this.module.closeSession(session);
  }

  #turn(): void {
    let active = 0;
    for (const [session, queue] of this.#queues) {
      if (queue.stopping) {
        queue.requests = queue.requests.filter((request) => !request.cancel(timeout));
      } else if ((queue.takesTurns ||= this.#mayJoin(active))) {
        active++;
        this.#advance(queue);
      }
      if (queue.requests.length > 0) continue;
      this.#queues.delete(session);
      if (queue.closed) this.#free(session);
      else if (queue.stopping) this.#failed.add(session);
    }
    this.#turnIsDue = this.#queues.size > 0;
    if (this.#turnIsDue) nextTurn(() => this.#turn());
  }

  /** So a short call is not held up by long ones, unless they have half of the memory. */
  #mayJoin(active: number): boolean {
    const now = performance.now();
    if (active >= mostAtOnce && now - this.#lastJoinedAt < longestWait) return false;
    this.#lastJoinedAt = now;
    return active < mostAtOnce || usedMemory(this.module) < this.memoryLimit / 2;
  }

  #advance(queue: Queue): void {
    const exclusive = queue.requests.findIndex(({ request }) => !request.concurrent);
    const ready = queue.requests.slice(0, exclusive < 0 ? undefined : Math.max(exclusive, 1));
    const run = (request: RunningRequest, time: number, wait: number): number => {
      const state = request.advance(time, wait);
      if (state === State.finished) queue.requests.splice(queue.requests.indexOf(request), 1);
      queue.stopping ||= request.failed;
      return state;
    };

    const [first, ...later] = ready;
    if (!first) return;
    if (first.request.threads === 1) return void run(first, slice, 0);
    // Starting the later ones gives the other threads work to go on to.
    const unfinished = later.filter(
      (request) => request.started || run(request, 0, 0) !== State.finished,
    );
    for (const request of [first, ...unfinished]) {
      if (run(request, slice, 0) !== State.waitingForThreads) return;
    }
    run(first, slice, timeout);
  }
}
