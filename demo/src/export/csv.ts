import { csvFormatRow } from 'd3-dsv';
import type { Cell, RunOptions } from 'infogain';
import { rest } from '../state/rest.js';
import { cellText } from '../text/format.js';

const plainNumber = /^[+-]?\d+(\.\d+)?$/;
/** Also after a semicolon, tab or line break, where a spreadsheet set to another separator splits. */
const formulaStart = /(^|[;\t\r\n])(?=[ "]{0,255}[=+\-@＝＋－＠])|^(?=[\t\r])/g;

/** An apostrophe makes a spreadsheet take what follows as text. */
const inert = (text: string): string =>
  plainNumber.test(text) ? text : text.replace(formulaStart, "$1'");

function line(cells: readonly Cell[]): string {
  const texts = cells.map((cell) => (typeof cell === 'string' ? inert(cell) : cellText(cell)));
  return `${csvFormatRow(texts)}\n`;
}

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
  const parts = [new Blob(['\ufeff', line(header)])];
  const step = Math.ceil(cellsATurn / header.length);
  // Fetching costs by the column, so a wide table is fetched many turns ahead.
  const block = step * Math.ceil(100 / step);
  for (let first = 0; first < total; first += block) {
    const end = Math.min(first + block, total);
    const rowAt = await fetchRows(first, end - first);
    for (let done = first; done < end; done += step) {
      const length = Math.min(step, end - done);
      parts.push(new Blob([Array.from({ length }, (_, i) => line(rowAt(done + i))).join('')]));
      onProgress?.({ phase: 'writing', done, total });
      await rest(signal);
    }
  }
  return parts;
}
