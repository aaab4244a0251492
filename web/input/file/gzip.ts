import type { Call } from '../../runtime/call.js';
import { builtIn } from '../../runtime/node.js';
import { regrouped, type Bytes } from './bytes.js';
import { checkExpansion, expandsFast, refuseDamaged } from './faults.js';

/** A piece may expand a thousand times, all at once. */
const pieceBytes = 64 << 10;

/** A stream of the host's, from which all that comes of a piece is taken before the next goes in. */
class Inflater {
  /** The bytes that it has given. */
  size = 0;

  readonly #writer: WritableStreamDefaultWriter<Uint8Array<ArrayBuffer>>;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;
  #next: Promise<ReadableStreamReadResult<Uint8Array>>;

  constructor() {
    // jsdom hides the global.
    const stream = new (builtIn('node:stream/web') ?? globalThis).DecompressionStream('gzip');
    this.#writer = stream.writable.getWriter();
    this.#reader = stream.readable.getReader();
    this.#next = this.#reader.read();
  }

  write(piece: Uint8Array<ArrayBuffer>): AsyncIterable<Uint8Array> {
    return this.#outputUntil(this.#writer.write(piece));
  }

  close(): AsyncIterable<Uint8Array> {
    return this.#outputUntil(this.#writer.close().then(() => new Promise(() => undefined)));
  }

  cancel(): void {
    this.#reader.cancel().catch(() => undefined);
  }

  async *#outputUntil(written: Promise<void>): AsyncIterable<Uint8Array> {
    for (let read; (read = await Promise.race([this.#next, written])) && !read.done;) {
      this.size += read.value.length;
      yield read.value;
      this.#next = this.#reader.read();
    }
  }
}

interface Piece {
  bytes: Uint8Array<ArrayBuffer>;
  /** If the signature of gzip follows, the four bytes before that, as a number. */
  endsWith?: number;
}

/** Cuts the chunks small and, if `atMembers`, wherever another member of the file may start. */
async function* piecesOf(
  chunks: AsyncIterable<Uint8Array>,
  atMembers: boolean,
): AsyncIterable<Piece> {
  // A size and the signature after it may lie across a border.
  const overlap = atMembers ? 6 : 0;
  let rest = new Uint8Array(0);
  for await (const chunk of chunks) {
    for (let next = 0; next < chunk.length; next += pieceBytes) {
      const more = chunk.subarray(next, next + pieceBytes);
      const bytes = new Uint8Array(rest.length + more.length);
      bytes.set(rest);
      bytes.set(more, rest.length);
      let begin = 0;
      for (let at = 3; atMembers && (at = bytes.indexOf(0x1f, at + 1)) >= 0;) {
        if (bytes[at + 1] !== 0x8b || bytes[at + 2] !== 8) continue;
        const endsWith = new DataView(bytes.buffer).getUint32(at - 4, true);
        yield { bytes: bytes.slice(begin, at), endsWith };
        begin = at;
      }
      const end = Math.max(begin, bytes.length - overlap);
      rest = bytes.slice(end);
      if (end > begin) yield { bytes: bytes.subarray(begin, end) };
    }
  }
  if (rest.length > 0) yield { bytes: rest };
}

/**
 * Unpacks gzip a piece at a time, for a pipe in Node would read ahead by up to a gigabyte. Only
 * Node's stream goes on past the first member, and bgzip writes many. Elsewhere each gets its own.
 */
export async function* gunzip(
  chunks: AsyncIterable<Uint8Array>,
  onPiece: (bytes: number) => void = () => undefined,
): AsyncIterable<Uint8Array> {
  let inflater = new Inflater();
  try {
    for await (const { bytes, endsWith } of piecesOf(chunks, !builtIn('node:os'))) {
      onPiece(bytes.length);
      yield* inflater.write(bytes);
      // A member ends with its unpacked size, which tells a signature from a chance likeness.
      if (endsWith !== inflater.size % 2 ** 32) continue;
      yield* inflater.close();
      inflater = new Inflater();
    }
    yield* inflater.close();
  } finally {
    inflater.cancel();
  }
}

/** What a gzip file holds. Its blocks end at places in the packed file, whose size is known. */
export function gunzipped(call: Call, packed: Bytes): Bytes {
  let size = 0;
  async function* chunks(): AsyncIterable<Uint8Array> {
    for await (const { parts, total } of packed.blocks(1 << 20)) {
      size = total;
      yield* parts;
    }
  }

  /** A pass that keeps nothing, so that a bomb is refused before its rows take any memory. */
  async function measure(): Promise<void> {
    let [read, unpacked] = [0, 0];
    for await (const { length } of gunzip(chunks(), (bytes) => (read += bytes))) {
      checkExpansion('gzip file', read, (unpacked += length));
      if (call.shouldYield) await call.yield();
      call.assertOpen();
    }
  }
  let measured: Promise<void> | undefined;

  return {
    isText: false,
    async *blocks(largest) {
      let read = 0;
      try {
        const unpacked = gunzip(chunks(), (bytes) => (read += bytes));
        for await (const { parts, end, total } of regrouped(Infinity, unpacked, largest)) {
          if (expandsFast(read, end)) await (measured ??= measure());
          yield { parts, end: end === total ? size : Math.min(read, size - 1), total: size };
        }
      } catch (cause) {
        refuseDamaged('gzip file', cause);
      }
    },
  };
}
