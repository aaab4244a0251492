import { InfogainError } from '../common/errors.js';
import { canShareMemory, startWorker, type EngineWorker } from './host.js';
import { countCores, memoryAllowance } from './machine.js';
import type { FromWorker, Progress, Reply, Request } from './protocol.js';

export interface Recipient {
  onReply(reply: Reply): void;
  onProgress(progress: Progress): void;
}

/** A worker that runs one of the WebAssembly builds. Once it has died it stays dead. */
export class Engine {
  static #current: Engine | undefined;

  /** The engine that is running, or a new one. */
  static get(): Engine {
    return (Engine.#current ??= new Engine());
  }

  static shutDown(): void {
    if (!Engine.#current) return;
    Engine.#current.#die(new InfogainError('shut-down', '`shutdown()` was called.'));
  }

  /** Whether it runs the threaded build. Like `memoryLimit`, it is settled once it has started. */
  sharesMemory = canShareMemory();
  /** The bytes that it can count on. */
  memoryLimit = 0;
  readonly cores = this.sharesMemory ? countCores() : 1;
  /** Why it died, if it has. */
  death: InfogainError | undefined;

  #worker: EngineWorker | undefined;
  #onStarted: () => void = () => undefined;
  #lastId = 0;
  readonly #recipients = new Map<number, Recipient>();
  readonly #users = new Set<(death: InfogainError) => void>();

  /** Resolves when requests can be posted, or when the engine has died. */
  readonly started = new Promise<void>((resolve) => {
    this.#onStarted = resolve;
    void this.#start();
  });

  /** Keeps the process alive for a call, and tells it if the engine dies. Returns the undoing. */
  use(onDeath: (death: InfogainError) => void): () => void {
    this.#users.add(onDeath);
    if (this.#users.size === 1) this.#worker?.hold(true);
    return () => {
      this.#users.delete(onDeath);
      if (this.#users.size === 0) this.#worker?.hold(false);
    };
  }

  newId(): number {
    return ++this.#lastId;
  }

  request(request: Request, recipient: Recipient): void {
    this.#worker?.post(request, request.lent);
    this.#recipients.set(request.id, recipient);
  }

  forget(requestId: number): void {
    this.#recipients.delete(requestId);
  }

  closeSession(session: number): void {
    this.#worker?.post({ type: 'close', session });
  }

  async #start(): Promise<void> {
    try {
      // Each build has its own chunks, so a page loads one, and only when it first computes.
      const [build, rest] = await Promise.all(
        this.sharesMemory
          ? [import('#engine/threaded'), import('#engine/threaded-rest')]
          : [import('#engine/serial'), import('#engine/serial-rest')],
      );
      if (this.death) return;
      // A worker that has been replaced still reports its end.
      const worker = startWorker(build.script, {
        onMessage: (message) => this.#receive(message),
        onDeath: (cause) => worker === this.#worker && this.#fail(cause),
      });
      this.#worker = worker;
      worker.hold(this.#users.size > 0);
      worker.post({ type: 'start', wasm: build.wasm + rest.wasm, sharesMemory: this.sharesMemory });
    } catch (error) {
      this.#fail(String(error));
    }
  }

  #startWithoutThreads(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.sharesMemory = false;
    void this.#start();
  }

  #receive(message: FromWorker): void {
    if (message.type === 'memory') {
      this.memoryLimit = Math.min(message.limit, memoryAllowance());
      return message.limit > 0 ? this.#onStarted() : this.#startWithoutThreads();
    }
    if (message.type === 'crash') return this.#fail(message.cause);
    const recipient = this.#recipients.get(message.id);
    if (message.type === 'progress') return recipient?.onProgress(message.progress);
    this.forget(message.id);
    recipient?.onReply(message);
  }

  #fail(cause: string): void {
    // A browser that refuses a worker for its policy gives no cause at all.
    const blocked =
      cause === '' || /content.security.policy|\bCSP\b|SecurityError|Trusted/i.test(cause);
    const message = blocked
      ? "The engine could not start, most likely for the page's content security policy. It needs " +
        `\`script-src 'wasm-unsafe-eval'\` and \`worker-src blob:\`, and \`trusted-types infogain\` if it lists those. ${cause}`.trim()
      : `The engine stopped: ${cause}. The next call starts it again.`;
    this.#die(new InfogainError('engine-failed', message));
  }

  #die(death: InfogainError): void {
    if (this.death) return;
    this.death = death;
    if (Engine.#current === this) Engine.#current = undefined;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#recipients.clear();
    for (const onDeath of [...this.#users]) onDeath(death);
    this.#onStarted();
  }
}
