import type { Call } from '../runtime/call.js';
import { textsOf, totalLength, type RawColumn } from './source.js';
import type { NumberArray } from './types.js';

/** The 32-bit fields of `Layout` in cpp/engine/columns.cpp. */
const layoutFields = 6;
const absent = 0xffffffff;
/** Bytes to copy between two looks at the clock. */
const sliceBytes = 1 << 20;

export const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** Copies or converts `source` into `target` at `offset`, yielding if that takes long. */
export function copyInto(
  call: Call,
  target: NumberArray,
  offset: number,
  source: NumberArray,
): Promise<void> {
  return call.inSlices(source.length, sliceBytes / target.BYTES_PER_ELEMENT, (begin, end) =>
    target.set(source.subarray(begin, end), offset + begin),
  );
}

/** Columns to be laid out in one block of bytes, which starts with a `Layout` for each. */
export class Parcel {
  readonly columns: RawColumn[] = [];
  size = 0;

  constructor(private readonly rows: number) {}

  add(column: RawColumn): void {
    this.columns.push(column);
    this.size += 4 * layoutFields;
    if (column.kind !== 'text') this.size += 8 * this.rows;
    const texts = textsOf(column);
    if (!texts) return;
    this.size +=
      aligned(texts.codes?.byteLength ?? 0) +
      aligned(texts.lengths.byteLength) +
      aligned(totalLength(texts.bytes));
  }

  async writeTo(call: Call, { buffer, byteOffset }: Uint8Array): Promise<void> {
    const views = {
      bytes: new Uint8Array(buffer, byteOffset, this.size),
      words: new Uint32Array(buffer, byteOffset, this.size / 4),
      doubles: new Float64Array(buffer, byteOffset, this.size / 8),
    };
    // The first few megabytes are copied on the spot, and the rest in slices.
    const later: [target: NumberArray, offset: number, source: NumberArray][] = [];
    let end = 4 * layoutFields * this.columns.length;
    const place = (view: NumberArray, chunks: readonly NumberArray[]): number => {
      const start = end;
      for (const chunk of chunks) {
        const offset = end / view.BYTES_PER_ELEMENT;
        if (chunk.byteLength > sliceBytes || end > 8 * sliceBytes)
          later.push([view, offset, chunk]);
        else view.set(chunk, offset);
        end += chunk.length * view.BYTES_PER_ELEMENT;
      }
      end = aligned(end);
      return start;
    };

    call.assertOpen();
    this.columns.forEach((column, i) => {
      const at = i * layoutFields;
      if (column.kind === 'text') {
        views.words[at] = column.joined ? 3 : 2;
        views.words[at + 1] = column.codes ? place(views.words, [column.codes]) : absent;
      } else {
        views.words[at] = column.kind === 'date' ? 1 : 0;
        views.words[at + 1] = place(views.doubles, column.chunks);
      }
      const texts = textsOf(column);
      if (texts) {
        const { lengths, bytes } = texts;
        const places = [place(views.words, [lengths]), place(views.bytes, bytes)];
        views.words.set([lengths.length, ...places, totalLength(bytes)], at + 2);
      } else {
        views.words[at + 2] = views.words[at + 3] = views.words[at + 4] = views.words[at + 5] = 0;
      }
    });
    for (const [target, offset, source] of later) await copyInto(call, target, offset, source);
  }
}
