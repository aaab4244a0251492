import type { Call } from '../runtime/call.js';
import { sliceCells } from './cells.js';
import { joinChunks, type RawColumn } from './source.js';

/** The column whose rows are these places in `values`. A place of -1 is missing. */
export async function pickRows(
  call: Call,
  values: RawColumn,
  places: Int32Array,
): Promise<RawColumn> {
  if (values.kind === 'text') {
    const { codes } = values;
    if (!codes) return { ...values, codes: places };
    const picked = new Int32Array(places.length);
    await call.inSlices(places.length, 4 * sliceCells, (begin, end) => {
      for (let row = begin; row < end; row++) {
        const place = places[row] as number;
        picked[row] = place < 0 ? -1 : (codes[place] ?? -1);
      }
    });
    return { ...values, codes: picked };
  }
  const [numbers, picked] = [joinChunks(values.chunks), new Float64Array(places.length)];
  await call.inSlices(places.length, 4 * sliceCells, (begin, end) => {
    for (let row = begin; row < end; row++) {
      const place = places[row] as number;
      picked[row] = place < 0 ? NaN : (numbers[place] ?? NaN);
    }
  });
  return { ...values, chunks: [picked] };
}
