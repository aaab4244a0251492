// Every source of a file as bytes that can be read more than once.

import { InfogainError } from '../../common/errors.js';
import { quote, tagOf } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import { builtIn } from '../../runtime/node.js';
import { chunksOf, openStream } from './streams.js';

/** CSV text, or a file's bytes in any form. A stream is held in memory while it is read. */
export type CsvSource =
  | string
  | Blob
  | ArrayBufferLike
  | ArrayBufferView
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>;

/** A stretch of a source. */
export interface Block {
  parts: Uint8Array[];
  /** Where it ends, and the source's size: in bytes or, for text, in UTF-16 units. */
  end: number;
  total: number;
}

export interface Bytes {
  /** Text is UTF-8 here, whatever `encoding` says. */
  readonly isText: boolean;
  /** The same bytes, if they can be read at any place. */
  readonly blob?: Blob;
  /** The source from its start, in blocks of up to `largest`. Only the last ends at its `total`. */
  blocks(largest: number): Iterable<Block> | AsyncIterable<Block>;
}

/** The first block is small, so that the engine has work at once. */
const firstBlock = 128 << 10;
/** A browser takes milliseconds to start on a slice, whatever its size, so one holds many blocks. */
const browserSlice = 32 << 20;
/** Node cannot slice a Blob past this, and gives a larger file's size modulo this. */
export const nodeBlobLimit = 2 ** 32;

/** A `total` that is too small, as Node's can be, is raised as the chunks pass it. */
export async function* regrouped(
  total: number,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  largest: number,
): AsyncIterable<Block> {
  let parts: Uint8Array[] = [];
  let end = 0;
  let border = firstBlock;
  for await (let chunk of chunks) {
    while (end + chunk.length > border) {
      parts.push(chunk.subarray(0, border - end));
      chunk = chunk.subarray(border - end);
      end = border;
      while (total <= end) total += nodeBlobLimit;
      yield { parts, end, total };
      parts = [];
      border += largest;
    }
    parts.push(chunk);
    end += chunk.length;
  }
  yield { parts, end, total: end };
}

export const isBlob = (data: unknown): data is Blob => ['Blob', 'File'].includes(tagOf(data));

/** For jsdom's Blob, which has no stream. */
function bufferOf(blob: Blob): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as ArrayBuffer);
    reader.onerror = (): void => reject(reader.error ?? new Error('The read failed.'));
    reader.readAsArrayBuffer(blob);
  });
}

function unreadable(what: string, cause: unknown): never {
  if (cause instanceof InfogainError) throw cause;
  const message = `The ${what} could not be read: ${String(cause)}`;
  throw new InfogainError('invalid-data', message, { cause });
}

/** Only a Blob that Node backs with a file refuses to be cloned. */
function isNodeFile(blob: Blob): boolean {
  try {
    structuredClone(blob);
    return false;
  } catch {
    return true;
  }
}

async function* chunksOfBlob(blob: Blob): AsyncIterable<Uint8Array> {
  if ((blob as Partial<Blob>).stream) yield* chunksOf(blob.stream().getReader());
  else yield await bytesOfBlob(blob);
}

/** A stream may take in all of its Blob at once, so each slice has its own. */
async function* chunksOfSlices(blob: Blob, size: number): AsyncIterable<Uint8Array> {
  for (let at = 0; at < blob.size; at += size) yield* chunksOfBlob(blob.slice(at, at + size));
}

const movedFile = 'file, which may have been changed or moved,';

export async function bytesOfBlob(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const reading = (blob as Partial<Blob>).arrayBuffer ? blob.arrayBuffer() : bufferOf(blob);
  return new Uint8Array(await reading.catch((cause) => unreadable(movedFile, cause)));
}

export const blobBytes = (blob: Blob): Bytes => ({
  isText: false,
  blob,
  async *blocks(largest) {
    const inNode = builtIn('node:os') !== undefined;
    try {
      const chunks =
        inNode && (blob.size >= nodeBlobLimit || isNodeFile(blob))
          ? chunksOfBlob(blob)
          : chunksOfSlices(blob, inNode ? largest : Math.min(16 * largest, browserSlice));
      yield* regrouped(blob.size, chunks, largest);
    } catch (cause) {
      unreadable(movedFile, cause);
    }
  },
});

function textBytes(text: string): Bytes {
  const encoder = new TextEncoder();
  // A border within a surrogate pair moves to its end.
  const border = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  return {
    isText: true,
    *blocks(largest) {
      let end = 0;
      do {
        const begin = end;
        end = Math.min(
          begin + (begin === 0 ? firstBlock : Math.min(largest, 2 << 20)),
          text.length,
        );
        const parts = [encoder.encode(text.slice(border(begin), border(end)))];
        yield { parts, end, total: text.length };
      } while (end < text.length);
    },
  };
}

export function chunkBytes(chunks: readonly Uint8Array[], isText = false): Bytes {
  const total = chunks.reduce((sum, { length }) => sum + length, 0);
  return { isText, blocks: (largest) => regrouped(total, chunks, largest) };
}

function viewOf(data: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return tagOf(data).endsWith('ArrayBuffer') ? new Uint8Array(data as ArrayBuffer) : undefined;
}

async function collect(call: Call, stream: AsyncIterable<unknown>): Promise<Bytes> {
  const encoder = new TextEncoder();
  const chunks: Uint8Array[] = [];
  let isText = false;
  let halfPair = '';
  try {
    for await (const chunk of stream) {
      if (call.shouldYield) await call.yield();
      call.assertOpen();
      if (typeof chunk === 'string') {
        const text: string = halfPair + chunk;
        halfPair = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        chunks.push(encoder.encode(text.slice(0, text.length - halfPair.length)));
        isText = true;
      } else {
        const bytes = viewOf(chunk);
        if (!bytes) throw new TypeError(`it gave ${quote(chunk)}, and not bytes or text.`);
        // A stream may use its chunk's memory again.
        chunks.push(bytes.slice());
      }
    }
  } catch (cause) {
    unreadable('stream', cause);
  }
  return chunkBytes(chunks, isText);
}

/** `data.csv`, `./data` or `https://example.org/data`, with no line after it. */
const pathOrUrl =
  /^(?:(?:\w+:\/\/|[.~]{0,2}\/|[a-z]:\\).*|.*\.(?:[ct]sv|txt|data?|gz|zip|xls[xm]?|parquet|arrow|feather|(?:nd)?jsonl?|arff))$/i;

export const pathAdvice =
  'In Node, pass `await fs.openAsBlob(path)`. For a URL, pass `await (await fetch(url)).blob()`.';

export const isPath = (data: unknown): boolean =>
  tagOf(data) === 'URL' || (typeof data === 'string' && data.length < 4096 && pathOrUrl.test(data));

/** What `readCsv` was given. A stream is taken at once, so that any failure can release it. */
export function openSource(source: unknown): {
  read(call: Call): Promise<Bytes>;
  release?(): void;
} {
  let stream;
  try {
    stream = openStream(source);
  } catch (cause) {
    unreadable('stream', cause);
  }
  if (stream)
    return { read: (call) => collect(call, stream.chunks), release: () => stream.release() };
  const bytes = bytesOf(source);
  return { read: () => Promise.resolve(bytes) };
}

function bytesOf(source: unknown): Bytes {
  if (isPath(source)) {
    const message = `A string is CSV text, and not a path or a URL such as ${quote(String(source))}. ${pathAdvice}`;
    throw new InfogainError('invalid-data', message);
  }
  if (typeof source === 'string') return textBytes(source);
  if (isBlob(source)) return blobBytes(source);
  const view = viewOf(source);
  if (view) return chunkBytes([view]);
  const hints: Record<string, string> = {
    Promise: 'Is an `await` missing?',
    Response: 'Pass its `body`, or `await response.blob()`.',
  };
  const hint = hints[tagOf(source)] ?? 'It reads CSV text, a Blob or File, bytes or a stream.';
  throw new InfogainError('invalid-data', `\`readCsv\` cannot read ${quote(source)}. ${hint}`);
}
