import {
  aBoolean,
  aString,
  listOf,
  oneOf,
  recordOf,
  satisfying,
  wholeNumber,
  type Checks,
} from '../../common/checks.js';
import type { CsvReadOptions } from '../../runtime/operations.js';
import { kinds, type Kind } from '../types.js';

/** The order of day, month and year in a date such as 03/04/05. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd';

/** Where the table is in the data. These can stand among the reading options, or beside them. */
export interface LayoutOptions {
  /** A workbook's sheet, by its name or its number from 1. By default, the first with a table. */
  sheet?: string | number;
  /** Whether the features are rows, as in a table of genes. Their names are its first column. */
  transpose?: boolean;
}

export const layoutChecks: Checks<LayoutOptions> = {
  sheet: satisfying(
    "a sheet's name, or its number from 1",
    (value) => typeof value === 'string' || (Number.isInteger(value) && (value as number) > 0),
  ),
  transpose: aBoolean,
};

/** How to read a file. Whatever is not given is inferred from it. */
export interface CsvOptions extends LayoutOptions {
  /** The character between cells. By default, whichever of comma, semicolon, tab, bar and spaces fits. */
  delimiter?: string;
  /** The decimal mark of every column. The other mark may then separate thousands. */
  decimal?: '.' | ',';
  /** Whether the first row names the columns. Without it they are `x0`, `x1` and so on. */
  header?: boolean;
  /** The number of lines above the header. Giving it, even as 0, stops the search for titles. */
  skipRows?: number;
  /** Whether the row under the header holds units or more of the header, and so is left out. */
  unitsRow?: boolean;
  /** The number of rows to leave out at the end. Giving it, even as 0, stops the search for totals. */
  skipFooter?: number;
  /**
   * The texts that mean "no value", in place of `NA`, `null`, `?` and the like, which then stay
   * missing only among numbers and dates. An empty cell is always missing.
   */
  missing?: readonly string[];
  /** Texts that mean "no value" besides the usual ones. */
  alsoMissing?: readonly string[];
  /** A label that `TextDecoder` knows, such as `'windows-1252'`. By default `'utf-8'`. */
  encoding?: string;
  /** The kinds of columns, in place of what would be inferred. */
  types?: Readonly<Record<string, Kind>>;
  /** How to read dates such as 03/04/2024, in every column. */
  dateOrder?: DateOrder;
  /**
   * The most bytes of columns to hold at once: 1.5 GB by default. A `Blob` that needs more is read
   * again for each batch of columns. A `Table` holds all its columns regardless.
   */
  memoryBudget?: number;
}

function isEncoding(label: unknown): boolean {
  try {
    return typeof label === 'string' && new TextDecoder(label).encoding !== '';
  } catch {
    return false;
  }
}

export const csvChecks: Checks<CsvOptions> = {
  ...layoutChecks,
  delimiter: satisfying(
    'one ASCII character other than a quote or a line end',
    (value) => typeof value === 'string' && /^[^\0"\r\n\x80-\uffff]$/.test(value),
  ),
  decimal: oneOf(['.', ',']),
  header: aBoolean,
  skipRows: wholeNumber(0),
  unitsRow: aBoolean,
  skipFooter: wholeNumber(0),
  missing: listOf(aString),
  alsoMissing: listOf(aString),
  encoding: satisfying("an encoding that TextDecoder knows, such as 'windows-1252'", isEncoding),
  types: recordOf(oneOf(kinds)),
  dateOrder: oneOf(['dmy', 'mdy', 'ymd']),
  memoryBudget: wholeNumber(1),
};

export function engineOptions(options: CsvOptions): CsvReadOptions {
  const { delimiter, header, unitsRow, skipRows, skipFooter, decimal, dateOrder } = options;
  const [missing, alsoMissing] = [options.missing, options.alsoMissing].map((list) =>
    list?.map((text) => text.trim()),
  );
  return {
    delimiter,
    header,
    unitsRow,
    skipRows,
    skipFooter,
    cells: { decimal, dateOrder, missing, alsoMissing },
  };
}
