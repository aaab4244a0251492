// A sheet's cells, and their text as CSV.

import { quote } from '../../../common/wording.js';
import type { Call } from '../../../runtime/call.js';
import { sliceCells } from '../../cells.js';
import { csvLine } from '../../csv/writing.js';
import { checkHeld } from '../faults.js';
import { plainNumber } from './cells.js';
import { mostText, RichText, type SheetEntry, type Workbook } from './workbook.js';
import { readXml, unescaped, type Attributes } from './xml.js';

/** Excel's last column is XFD. LibreOffice has more rows than its 1,048,576. */
const [mostColumns, mostRows] = [16_384, 1 << 24];
/** Stands between the cells of a row that is held as one string. XML cannot hold it. */
const separator = '\0';

/** Counted from 0: "B3" gives 1. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++)
    column = 26 * column + (address.charCodeAt(at) & 31);
  return column - 1;
}

const rowOf = (address: string): number => Number(address.replace(/\D/g, '')) - 1;

export class Sheet {
  /** The rows that have two cells or more. */
  fullRows = 0;
  /** The formulas that were saved without their values. */
  uncomputed = 0;

  /** By their numbers, with holes for the empty ones. */
  readonly #rows: (string | undefined)[] = [];
  #firstColumn = Infinity;
  #width = 0;
  #size = 0;
  #firstRowOfNumbers = Infinity;
  /** Cells that are merged with those below them, by their rows. */
  readonly #merges = new Map<number, { column: number; lastRow: number }[]>();

  constructor(readonly tab: SheetEntry) {}

  get isEmpty(): boolean {
    return this.#width === 0;
  }

  async read(call: Call, { strings, writers }: Workbook): Promise<void> {
    const inline = new RichText();
    let cells: string[] = [];
    let cell: Attributes = {};
    let [row, column, filled, value, hasFormula] = [-1, -1, 0, '', false];

    const textOfCell = (): string => {
      const { t: type = 'n', s: style = 0 } = cell;
      if (type === 'inlineStr') return inline.take();
      if (value === '' && hasFormula && type !== 'str') this.uncomputed++;
      // An error, such as #DIV/0!, is a missing value.
      if (value === '' || type === 'e') return '';
      if (type === 'b') return String(value === '1' || value === 'true');
      if (type === 'n') {
        this.#firstRowOfNumbers = Math.min(this.#firstRowOfNumbers, row);
        return (writers[Number(style)] ?? plainNumber)(value);
      }
      const text = type === 's' ? strings[Number(value)] : unescaped(value);
      if (text === undefined) throw new Error('a cell names a text that it lacks');
      return text;
    };

    const open = (name: string, attributes: () => Attributes): void => {
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        value = '';
        hasFormula = false;
      } else if (name === 'row') {
        row = Number(attributes().r ?? row + 2) - 1;
        [cells, column, filled] = [[], -1, 0];
      } else if (name === 'mergeCell') {
        this.#addMerge(attributes().ref ?? '');
      } else {
        inline.open(name);
      }
    };

    const close = (name: string, inside: string): void => {
      if (name === 'v') {
        value = inside;
      } else if (name === 'c') {
        const text = textOfCell();
        if (text === '') return;
        if (!(column >= 0 && column < mostColumns && row >= 0 && row < mostRows))
          throw new Error('a cell lies outside its sheet');
        while (cells.length < column) cells.push('');
        cells[column] = text.includes(separator) ? text.replaceAll(separator, '') : text;
        this.#firstColumn = Math.min(this.#firstColumn, column);
        this.#checkSize((this.#size += text.length));
        filled++;
      } else if (name === 'row') {
        if (filled === 0) return;
        if (filled > 1) this.fullRows++;
        this.#rows[row] = cells.join(separator);
        this.#width = Math.max(this.#width, cells.length);
        this.#checkSize((this.#size += cells.length));
      } else if (name === 'f') {
        hasFormula = true;
      } else {
        inline.close(name, inside);
      }
    };

    const { entry } = this.tab;
    const onProgress = (done: number): void =>
      call.report({ phase: 'unpacking', done, total: entry.size });
    await readXml(call, entry, { open, close, onProgress });
  }

  /** A line a row, so that a warning's line is the row's number. Empty columns at the left are cut. */
  async toCsv(call: Call): Promise<Uint8Array[]> {
    const encoder = new TextEncoder();
    const chunks: Uint8Array[] = [];
    const merged = new Map<number, { text: string; lastRow: number }>();
    let size = 0;
    const lineOf = (row: number): string => {
      const cells = this.#rows[row]?.split(separator);
      if (!cells) return '\n';
      while (cells.length < this.#width) cells.push('');
      for (const [column, { text, lastRow }] of merged) {
        if (row <= lastRow) cells[column] ||= text;
        else merged.delete(column);
      }
      for (const { column, lastRow } of this.#merges.get(row) ?? [])
        if (cells[column]) merged.set(column, { text: cells[column], lastRow });
      const line = csvLine(cells.slice(this.#firstColumn));
      this.#checkSize((size += line.length));
      return line;
    };
    await call.inSlices(this.#rows.length, sliceCells / this.#width, (begin, end) => {
      const lines = Array.from({ length: end - begin }, (_, i) => lineOf(begin + i));
      chunks.push(encoder.encode(lines.join('')));
    });
    return chunks;
  }

  /**
   * A region merged over its five shops is the region of each. Merges in the header, above the
   * first numbers, stay as a CSV has them: the reader knows that form.
   */
  #addMerge(range: string): void {
    const [first = '', last = first] = range.split(':');
    const [row, lastRow, column] = [rowOf(first), rowOf(last), columnOf(first)];
    if (row < this.#firstRowOfNumbers || lastRow === row || columnOf(last) !== column) return;
    const merges = this.#merges.get(row) ?? [];
    this.#merges.set(row, merges);
    merges.push({ column, lastRow });
  }

  #checkSize(size: number): void {
    if (size > mostText) checkHeld(`The text of the sheet ${quote(this.tab.name)}`, size, mostText);
  }
}
