import { builtIn } from '../../runtime/node.js';
import { regrouped, type Bytes } from './bytes.js';
import { checkExpansion, refuseDamaged } from './faults.js';

/** A piece may expand a thousand times, all at once. */
const pieceBytes = 64 << 10;

/**
 * Unpacks gzip. The next piece goes in only when all that came of the last has been taken, for a
 * pipe in Node would read ahead by up to a gigabyte.
 */
export async function* gunzip(
  chunks: AsyncIterable<Uint8Array>,
  onPiece: (bytes: number) => void = () => undefined,
): AsyncIterable<Uint8Array> {
  // jsdom hides the global.
  const stream = new (builtIn('node:stream/web') ?? globalThis).DecompressionStream('gzip');
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  let next = reader.read();
  async function* outputUntil(written: Promise<void>): AsyncIterable<Uint8Array> {
    for (let read; (read = await Promise.race([next, written])) && !read.done;) {
      yield read.value;
      next = reader.read();
    }
  }

  try {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += pieceBytes) {
        const piece = chunk.slice(at, at + pieceBytes);
        onPiece(piece.length);
        yield* outputUntil(writer.write(piece));
      }
    }
    yield* outputUntil(writer.close().then(() => new Promise(() => undefined)));
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

/** What a gzip file holds. Its blocks end at places in the packed file, whose size is known. */
export const gunzipped = (packed: Bytes): Bytes => ({
  isText: false,
  async *blocks(largest) {
    let [read, size] = [0, 0];
    async function* chunks(): AsyncIterable<Uint8Array> {
      for await (const { parts, total } of packed.blocks(1 << 20)) {
        size = total;
        yield* parts;
      }
    }
    try {
      const unpacked = gunzip(chunks(), (bytes) => (read += bytes));
      for await (const { parts, end, total } of regrouped(Infinity, unpacked, largest)) {
        checkExpansion('gzip file', read, end);
        yield { parts, end: end === total ? size : Math.min(read, size - 1), total: size };
      }
    } catch (cause) {
      const inBrowsers =
        ' A browser also refuses one of several members, as bgzip writes: unpack that first.';
      refuseDamaged('gzip file', cause, builtIn('node:os') ? '' : inBrowsers);
    }
  },
});
