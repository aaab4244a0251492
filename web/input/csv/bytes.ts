// Every source of CSV as bytes that can be read more than once.

import { InfogainError } from '../../common/errors.js';
import { quote, tagOf } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import { textCodecs } from '../../runtime/host.js';

/** CSV text, or its bytes in any form. A stream is held in memory while it is read. */
export type CsvSource =
  | string
  | Blob
  | ArrayBufferLike
  | ArrayBufferView
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>;

export interface Bytes {
  /** In bytes or, for text, in UTF-16 units. */
  readonly size: number;
  /** Text is UTF-8 here, whatever `encoding` says. */
  readonly isText: boolean;
  /** The bytes of a range, in parts. */
  read(begin: number, end: number): Uint8Array[] | Promise<Uint8Array[]>;
}

export const isBlob = (data: unknown): data is Blob => ['Blob', 'File'].includes(tagOf(data));

function bufferOf(blob: Blob): Promise<ArrayBuffer> {
  if ((blob as Partial<Blob>).arrayBuffer) return blob.arrayBuffer();
  // jsdom's Blob has only this way.
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as ArrayBuffer);
    reader.onerror = (): void => reject(reader.error as Error);
    reader.readAsArrayBuffer(blob);
  });
}

function unreadable(what: string, cause: unknown): never {
  const message = `The ${what} could not be read: ${String(cause)}`;
  throw new InfogainError('invalid-data', message, { cause });
}

export const blobBytes = (blob: Blob): Bytes => ({
  size: blob.size,
  isText: false,
  read: (begin, end) =>
    bufferOf(blob.slice(begin, end)).then(
      (buffer) => [new Uint8Array(buffer)],
      (cause: unknown) => unreadable('file, which may have been changed or moved,', cause),
    ),
});

function textBytes(text: string): Bytes {
  const encoder = new (textCodecs().TextEncoder)();
  // A border within a surrogate pair moves to its end.
  const border = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  return {
    size: text.length,
    isText: true,
    read: (begin, end) => [encoder.encode(text.slice(border(begin), border(end)))],
  };
}

function chunkBytes(chunks: readonly Uint8Array[]): Bytes {
  let size = 0;
  const starts = chunks.map(({ length }) => (size += length) - length);
  let first = 0;
  return {
    size,
    isText: false,
    read(begin, end) {
      if ((starts[first] ?? 0) > begin) first = 0;
      while ((starts[first + 1] ?? Infinity) <= begin) first++;
      const parts: Uint8Array[] = [];
      for (let i = first, start; (start = starts[i] ?? end) < end; i++)
        parts.push((chunks[i] as Uint8Array).subarray(Math.max(begin - start, 0), end - start));
      return parts;
    },
  };
}

function viewOf(data: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return tagOf(data).endsWith('ArrayBuffer') ? new Uint8Array(data as ArrayBuffer) : undefined;
}

/** Safari's streams are not iterable. */
async function* chunksOf(stream: ReadableStream<unknown>): AsyncIterable<unknown> {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

async function collect(call: Call, stream: AsyncIterable<unknown>): Promise<Bytes> {
  const encoder = new (textCodecs().TextEncoder)();
  const chunks: Uint8Array[] = [];
  let isText = false;
  let halfPair = '';
  try {
    for await (const chunk of stream) {
      if (call.tired) await call.rest();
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
  return { ...chunkBytes(chunks), isText };
}

export async function bytesOf(call: Call, source: unknown): Promise<Bytes> {
  if (typeof source === 'string') return textBytes(source);
  if (isBlob(source)) return blobBytes(source);
  const view = viewOf(source);
  if (view) return chunkBytes([view]);
  if (typeof source === 'object' && source !== null) {
    if ('getReader' in source) return collect(call, chunksOf(source as ReadableStream<unknown>));
    if (Symbol.asyncIterator in source) return collect(call, source as AsyncIterable<unknown>);
  }
  const hints: Record<string, string> = {
    Promise: 'Is an `await` missing?',
    Response: 'Pass its `body`, or `await response.blob()`.',
  };
  const hint = hints[tagOf(source)] ?? 'It reads CSV text, a Blob or File, bytes or a stream.';
  throw new InfogainError('invalid-data', `\`readCsv\` cannot read ${quote(source)}. ${hint}`);
}
