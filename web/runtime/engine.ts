import { InfogainError } from '../common/errors.js';
import { canShareMemory, countCores, startWorker, type EngineWorker } from './host.js';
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

  readonly sharesMemory = canShareMemory();
  readonly cores = this.sharesMemory ? countCores() : 1;
  /** Resolves when requests can be posted, or when the engine has died. */
  readonly started: Promise<void> = this.#start();
  /** Why it died, if it has. */
  death: InfogainError | undefined;

  #worker: EngineWorker | undefined;
  #lastId = 0;
  readonly #recipients = new Map<number, Recipient>();
  readonly #users = new Set<(death: InfogainError) => void>();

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
      // Each build is its own chunk, so a page loads one, and only when it first computes.
      const build = await (this.sharesMemory
        ? import('#engine/threaded')
        : import('#engine/serial'));
      if (this.death) return;
      this.#worker = startWorker(build.script, {
        onMessage: (message) => this.#receive(message),
        onDeath: (cause) => this.#fail(cause),
      });
      this.#worker.hold(this.#users.size > 0);
      this.#worker.post({ type: 'start', wasm: build.wasm });
    } catch (error) {
      this.#fail(String(error));
    }
  }

  #receive(message: FromWorker): void {
    if (message.type === 'crash') return this.#fail(message.cause);
    const recipient = this.#recipients.get(message.id);
    if (message.type === 'progress') return recipient?.onProgress(message.progress);
    this.forget(message.id);
    recipient?.onReply(message);
  }

  #fail(cause: string): void {
    // A browser that refuses a worker for its policy gives no cause at all.
    const blocked = cause === '' || /content.security.policy|\bCSP\b|SecurityError/i.test(cause);
    const message = blocked
      ? "The engine could not start, most likely for the page's content security policy. It needs " +
        `\`script-src 'wasm-unsafe-eval'\` and \`worker-src blob:\`. ${cause}`.trim()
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
  }
}
