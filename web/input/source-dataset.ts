import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { EngineBuffer, smallBytes } from '../runtime/buffers.js';
import type { Call } from '../runtime/call.js';
import type { ColumnsRef, CsvReadOptions } from '../runtime/operations.js';
import {
  heldColumns,
  declarationsOf,
  type Dataset,
  type UseBatch,
  type Wanted,
} from './dataset.js';
import { exportColumns } from './held-dataset.js';
import { Parcel } from './parcel.js';
import { textsOf, totalLength, type RawColumn, type Source } from './source.js';
import { takeTurn } from './turns.js';
import type { Vector } from './types.js';

/** A batch is about this large, so that it is still in cache when the engine reads it. */
const batchBytes = 4 << 20;
/** The most memory for batches that are on their way or being worked on, given two at least. */
const bytesInFlight = 512 << 20;

/** A table in JavaScript's memory, copied to the engine as it is needed. */
export class SourceDataset implements Dataset {
  readonly names: readonly string[];
  readonly rows: number;

  constructor(
    private readonly call: Call,
    private readonly source: Source,
    private readonly cells?: CsvReadOptions['cells'],
  ) {
    this.names = source.names;
    this.rows = source.rows;
  }

  stream(wanted: readonly Wanted[], use: UseBatch, phase?: string): Promise<void> {
    return this.#upload(wanted, use, phase, 'reused');
  }

  async load(wanted: readonly Wanted[]): Promise<ColumnsRef> {
    const first = this.call.holdColumns(wanted.length);
    const store: UseBatch = (columns, at) =>
      this.call.send('storeColumns', { columns, at: first + at });
    // The stored columns keep the buffers they came in.
    await this.#upload(wanted, store, 'loading', 'kept');
    return heldColumns(
      this.call.session,
      wanted.map((_, i) => ({ index: first + i })),
    );
  }

  async values(wanted: readonly Wanted[]): Promise<Vector[]> {
    const originals = wanted.map(({ index }) => this.source.original(index));
    const others = wanted.filter((_, i) => !originals[i]);
    const read = others.length > 0 ? await exportColumns(this.call, await this.load(others)) : [];
    let next = 0;
    return originals.map((original) => original ?? (read[next++] as Vector));
  }

  async #upload(
    wanted: readonly Wanted[],
    use: UseBatch,
    phase: string | undefined,
    memory: 'reused' | 'kept',
  ): Promise<void> {
    const { call } = this;
    const idle: EngineBuffer[] = [];
    const busy = new Set<Promise<void>>();
    let endTurn: (() => void) | undefined;
    let done = 0;
    try {
      for (let at = 0; at < wanted.length;) {
        const parcel = await this.#pack(wanted, at);
        const count = parcel.columns.length;
        const isSmallCall = count === wanted.length && parcel.size <= smallBytes;
        if (!isSmallCall && !endTurn) {
          // What came before, such as the target, must be there before batches run side by side.
          if (call.hasSteps) void call.flush();
          endTurn = await takeTurn();
        }
        // One for each thread, and two to fill in the meantime.
        const mostBusy = Math.max(2, Math.min(call.threads + 2, bytesInFlight / parcel.size));
        while (busy.size >= mostBusy) await Promise.race(busy);
        const buffer = idle.pop() ?? new EngineBuffer(call);
        await parcel.writeTo(call, await buffer.open(parcel.size));
        use(this.#reference(parcel, wanted.slice(at, at + count), buffer), at);
        if (isSmallCall) return;
        const batch = buffer.flush({ concurrent: true }).then(() => {
          busy.delete(batch);
          if (memory === 'reused') idle.push(buffer);
          if (phase) call.report({ phase, done: (done += count), total: wanted.length });
        });
        // A failure ends the call, which the next step here throws.
        batch.catch(() => undefined);
        busy.add(batch);
        at += count;
      }
      await Promise.all(busy);
    } finally {
      endTurn?.();
    }
  }

  async #pack(wanted: readonly Wanted[], at: number): Promise<Parcel> {
    const parcel = new Parcel(this.rows);
    if (this.call.shouldYield) await this.call.yield();
    for (let next; (next = wanted[at + parcel.columns.length]);) {
      const reading = this.source.read(next.index, next.kind);
      const column = reading instanceof Promise ? await reading : reading;
      if (column.kind !== 'text' && totalLength(column.chunks) !== this.rows) {
        const name = this.names[next.index] as string;
        throw new InfogainError(
          'invalid-data',
          `Column ${quote(name)} changed its length during the call.`,
          { column: name },
        );
      }
      parcel.add(column);
      if (parcel.size >= batchBytes) break;
    }
    return parcel;
  }

  #reference(parcel: Parcel, wanted: readonly Wanted[], buffer: EngineBuffer): ColumnsRef {
    return {
      buffer: buffer.reference(parcel.size),
      rows: this.rows,
      textNames: wanted
        .filter((_, i) => this.cells ?? textsOf(parcel.columns[i] as RawColumn))
        .map(({ index }) => this.names[index] as string),
      cells: this.cells,
      count: wanted.length,
      ...declarationsOf(wanted),
    };
  }
}
