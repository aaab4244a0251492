import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { isDate, textOf } from '../input/cells.js';
import { csvLine } from '../input/csv/writing.js';
import type { Cell } from '../input/types.js';

const plainNumber = /^[+-]?\d+(\.\d+)?$/;
/** Also after a semicolon, tab or line break, where a spreadsheet set to another separator splits. */
const formulaStart = /(^|[;\t\r\n])(?=[ "]{0,255}[=+\-@＝＋－＠])|^(?=[\t\r])/g;

function cellText(cell: Cell, column: number, row: number): string {
  // An apostrophe makes a spreadsheet take what follows as text.
  if (typeof cell === 'string')
    return plainNumber.test(cell) ? cell : cell.replace(formulaStart, "$1'");
  const text = textOf(cell, `x${column}`, row);
  return isDate(cell) ? text.replace(/T00:00:00\.000Z$|\.000(?=Z$)/, '') : text;
}

/**
 * Rows as lines of CSV, in which no text is a formula to a spreadsheet. A missing cell is empty,
 * and a date is in ISO form.
 *
 * @example
 * formatCsv([['column', 'share'], ...features.map(({ attribute, share }) => [attribute, share])]);
 */
export function formatCsv(rows: readonly (readonly Cell[])[]): string {
  const stray = Array.isArray(rows) ? rows.findIndex((row) => !Array.isArray(row)) : undefined;
  if (stray !== -1) {
    const found = stray === undefined ? quote(rows) : `a row that is ${quote(rows[stray])}`;
    throw new InfogainError(
      'invalid-data',
      `\`formatCsv\` takes an array of arrays of cells, not ${found}.`,
    );
  }
  return (
    rows
      .map((cells, row) => csvLine(cells.map((cell, column) => cellText(cell, column, row))))
      // Readers pass over an empty line.
      .map((line) => (line === '\n' ? '""\n' : line))
      .join('')
  );
}
