import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { Progress, RunOptions, Table } from 'infogain';
import { question, type Question } from './settings.js';

export type Work<Value> = (run: RunOptions) => Promise<Value>;

/** The work of a job whose input is pending. It lasts until that input changes the plan. */
export const waiting: Work<never> = () => new Promise(() => {});

type Ending = 'done' | 'cancelled' | Error;

/**
 * A result that follows the settings. It is started when a view shows it, goes on and is kept while
 * the settings stand, and is aborted when they change.
 */
export class Job<Value> {
  readonly progress = signal<Progress>();
  readonly #work: ReadonlySignal<Work<Value> | undefined>;
  readonly #ended = signal<{ work: Work<Value> | undefined; ending: Ending }>();
  readonly #latest = signal<{ table: Table | undefined; value: Value }>();
  #running: Work<Value> | undefined;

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

  /** The result for the settings of this moment, whatever happens to them meanwhile. */
  async now(run: RunOptions): Promise<Value | undefined> {
    return this.value ?? this.#work.value?.(run);
  }

  /** Starts the work for each change of settings, until the returned function is called. */
  watch(): () => void {
    return effect(() => {
      const work = this.#work.value;
      if (work && this.status === 'pending' && work !== this.#running)
        untracked(() => this.#start(work));
    });
  }

  #start(work: Work<Value>): void {
    const controller = new AbortController();
    const table = question.value?.table;
    const end = (ending: Ending, result?: { value: Value }): void => {
      if (controller.signal.aborted) return;
      batch(() => {
        if (result) this.#latest.value = { table, ...result };
        this.#ended.value = { work, ending };
      });
    };
    this.#running = work;
    this.progress.value = undefined;
    const stopGuarding = effect(() => {
      if (this.#work.value === work && this.status === 'pending') return;
      if (this.#running === work) this.#running = undefined;
      controller.abort();
      stopGuarding();
    });
    work({ signal: controller.signal, onProgress: (p) => (this.progress.value = p) }).then(
      (value) => end('done', { value }),
      (error: Error) => end(error),
    );
  }
}
