import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { Progress, RunOptions, Table } from 'infogain';
import { question, type Question } from './settings.js';

export type Work<Value> = (run: RunOptions) => Promise<Value>;

type Ending = 'done' | 'cancelled' | Error;

/**
 * A result that follows the settings. It is worked out only while a view shows it, kept while the
 * settings stand, and aborted when they change.
 */
export class Job<Value> {
  readonly progress = signal<Progress>();
  readonly #work: ReadonlySignal<Work<Value> | undefined>;
  readonly #ended = signal<{ work: Work<Value> | undefined; ending: Ending }>();
  readonly #latest = signal<{ table: Table | undefined; value: Value }>();
  #watchers = 0;
  #stop: (() => void) | undefined;

  /** `plan` reads the signals that the result depends on, and returns the work, if there is any. */
  constructor(plan: (asked: Question) => Work<Value> | undefined) {
    this.#work = computed(() => question.value && plan(question.value));
  }

  get status(): 'idle' | 'pending' | Ending {
    const ended = this.#ended.value;
    if (!this.#work.value) return 'idle';
    return ended?.work === this.#work.value ? ended.ending : 'pending';
  }

  /** The result for the present settings. */
  get value(): Value | undefined {
    return this.status === 'done' ? this.#latest.value?.value : undefined;
  }

  /** As `value`, but while that is pending, the one before it, so that a view does not flash. */
  get shown(): Value | undefined {
    const latest = this.#latest.value;
    const stillOfUse = this.status === 'pending' && latest?.table === question.value?.table;
    return stillOfUse ? latest?.value : this.value;
  }

  cancel(): void {
    this.#ended.value = { work: this.#work.value, ending: 'cancelled' };
  }

  retry(): void {
    this.#ended.value = undefined;
  }

  /** Keeps the result up to date until the returned function is called. */
  watch(): () => void {
    if (this.#watchers++ === 0) {
      this.#stop = effect(() => {
        const work = this.#work.value;
        return work && this.status === 'pending' ? untracked(() => this.#start(work)) : undefined;
      });
    }
    return () => {
      if (--this.#watchers === 0) this.#stop?.();
    };
  }

  #start(work: Work<Value>): () => void {
    const controller = new AbortController();
    const table = question.value?.table;
    const end = (ending: Ending, result?: { value: Value }): void => {
      if (controller.signal.aborted) return;
      batch(() => {
        if (result) this.#latest.value = { table, ...result };
        this.#ended.value = { work, ending };
      });
    };
    this.progress.value = undefined;
    work({ signal: controller.signal, onProgress: (p) => (this.progress.value = p) }).then(
      (value) => end('done', { value }),
      (error: Error) => end(error),
    );
    return () => controller.abort();
  }
}
