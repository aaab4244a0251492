// Tables that are written out as CSV text, so that the reader's rules apply to them too.

/** The separator of the lines that `csvLine` writes. */
export const delimiter = ',';

/** The reading options for lines that hold a table and nothing else. */
export const bareTable = { delimiter, skipRows: 0, unitsRow: false, skipFooter: 0 } as const;

const quoted = (cell: string): string =>
  /[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;

export const csvLine = (cells: readonly string[]): string =>
  `${cells.map(quoted).join(delimiter)}\n`;
