import { EngineBuffer } from '../../runtime/buffers.js';
import type { Call } from '../../runtime/call.js';
import type { CsvBytes, CsvPass } from '../../runtime/operations.js';
import { heldColumns, type Wanted } from '../dataset.js';
import type { Block, Bytes } from '../file/bytes.js';
import { inUtf8 } from './encoding.js';
import { engineOptions, type CsvOptions } from './options.js';

/** One is being filled while the engine reads the others. */
const buffersInTurn = 3;

/** A file that the call's session is reading. It moves the bytes; the engine does the rest. */
export class CsvFile {
  readonly #buffers: EngineBuffer[];

  constructor(
    private readonly call: Call,
    private readonly bytes: Bytes,
    private readonly options: CsvOptions,
  ) {
    this.#buffers = Array.from({ length: buffersInTurn }, () => new EngineBuffer(call));
  }

  /** Settles the dialect from the top of the file, and resolves to the columns' names. */
  async open(): Promise<string[]> {
    const buffer = this.#buffers[0] as EngineBuffer;
    this.call.send('openCsv', engineOptions(this.options));
    for await (const block of inUtf8(this.bytes, this.options.encoding, 1 << 17)) {
      const names = this.call.send('findCsvDialect', await this.#write(block, buffer));
      await buffer.flush();
      if (names.value) return names.value;
    }
    return [];
  }

  /** Goes through the file once, for as many of the columns as fit in `budget` bytes. */
  async pass(
    wanted: readonly Wanted[],
    width: number,
    budget: number,
    at: number,
  ): Promise<CsvPass> {
    const { call, bytes } = this;
    call.send('startCsvPass', { columns: heldColumns(call.session, wanted), budget });
    // A block should fit in cache, yet give every thread work and hold many rows of a wide table.
    const size = Math.min(Math.max(call.threads > 4 ? 4 << 20 : 2 << 20, width * 512), 8 << 20);
    let turn = 0;
    for await (const block of inUtf8(bytes, this.options.encoding, size)) {
      const buffer = this.#buffers[turn++ % buffersInTurn] as EngineBuffer;
      call.send('addCsvBytes', await this.#write(block, buffer));
      const progress = { phase: 'reading', done: block.end, total: block.total };
      buffer.flush().then(
        () => call.report(progress),
        () => undefined,
      );
    }
    return call.ask('finishCsvPass', at);
  }

  async #write({ parts, end, total }: Block, buffer: EngineBuffer): Promise<CsvBytes> {
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    if (this.call.shouldYield) await this.call.yield();
    const room = await buffer.open(size);
    this.call.assertOpen();
    let at = 0;
    for (const part of parts) {
      room.set(part, at);
      at += part.length;
    }
    return { buffer: buffer.reference(size), share: end / total, isLast: end === total };
  }
}
