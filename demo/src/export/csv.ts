import { formatCsv, type Cell, type RunOptions } from 'infogain';
import { rest } from '../state/rest.js';

const cellsATurn = 20_000;

type RowAt = (row: number) => readonly Cell[];
/** Makes `count` rows ready, from row `first` on. */
type Fetch = (first: number, count: number) => Promise<RowAt> | RowAt;

/** The parts of a CSV file, written a little at a time so that the page stays alive. */
export async function csvParts(
  header: readonly string[],
  total: number,
  fetchRows: Fetch,
  { signal, onProgress }: RunOptions,
): Promise<Blob[]> {
  // Without a byte order mark, Excel garbles accents.
  const parts = [new Blob(['\ufeff', formatCsv([header])])];
  const step = Math.ceil(cellsATurn / header.length);
  // Fetching costs by the column, so a wide table is fetched many turns ahead.
  const block = step * Math.ceil(100 / step);
  for (let first = 0; first < total; first += block) {
    const end = Math.min(first + block, total);
    const rowAt = await fetchRows(first, end - first);
    for (let done = first; done < end; done += step) {
      const length = Math.min(step, end - done);
      parts.push(new Blob([formatCsv(Array.from({ length }, (_, i) => rowAt(done + i)))]));
      onProgress?.({ phase: 'writing', done, total });
      await rest(signal);
    }
  }
  return parts;
}
