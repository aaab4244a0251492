// Streams, which can be read only once.

/** Safari's streams are not iterable. */
export async function* chunksOf<Chunk>(
  reader: ReadableStreamDefaultReader<Chunk>,
): AsyncIterable<Chunk> {
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export interface OpenStream {
  chunks: AsyncIterable<unknown>;
  /** Ends the stream, even while a chunk is awaited that may never come. */
  release(): void;
}

/** Takes hold of a web stream, a Node stream or another async iterable. */
export function openStream(source: unknown): OpenStream | undefined {
  if (typeof source !== 'object' || source === null) return undefined;
  if ('getReader' in source) {
    const reader = (source as ReadableStream<unknown>).getReader();
    return { chunks: chunksOf(reader), release: () => void reader.cancel().catch(() => undefined) };
  }
  if (!(Symbol.asyncIterator in source)) return undefined;
  const stream = source as AsyncIterable<unknown> & { destroy?(): void };
  const iterator = stream[Symbol.asyncIterator]();
  return {
    chunks: { [Symbol.asyncIterator]: () => iterator },
    release() {
      // A Node stream's iterator hears of its return only after the next chunk.
      stream.destroy?.();
      Promise.resolve(iterator.return?.()).catch(() => undefined);
    },
  };
}
