// How a column's text was read, which a model keeps.

import {
  aBoolean,
  aString,
  checkOptions,
  listOf,
  oneOf,
  satisfying,
  type Checks,
} from '../common/checks.js';
import type { ColumnFormats } from '../runtime/operations.js';
import type { Kind } from './types.js';

/**
 * What a column's cells showed together, and one of them alone might not. With it, new rows are
 * read as the training rows were. Whatever is usual is left out.
 */
export interface ColumnFormat {
  /** The mark by which to read `1,234` and `1.234`. */
  decimal?: '.' | ',';
  /** The order by which to read `03/04/2024`. */
  dateOrder?: 'dmy' | 'mdy' | 'ymd';
  /** The last of the hundred years in which two-digit years fall. */
  lastYear?: number;
  /** What follows each number, such as `kg`. */
  unit?: string;
  /** The options of these names that it was read with. */
  missing?: string[];
  alsoMissing?: string[];
  /** Those of `NA`, `-` and `?` that are labels. */
  markerLabels?: string[];
  /** `-` is 0, as among amounts. */
  dashIsZero?: boolean;
  /** `20240131` and `2024` are dates. */
  digitDates?: boolean;
  /** The cells are times without a date. */
  times?: boolean;
  /** `9:15` is 9 minutes and 15 seconds. */
  minutesFirst?: boolean;
  /** `TRUE` and `true` are two labels. */
  keepsCase?: boolean;
  /** Some cells did not fit and became missing, so new cells in another notation do too. */
  strict?: boolean;
  /** Some values were missing, so row objects may lack the key. */
  gaps?: boolean;
}

/** A column as a model knows it. */
export interface SavedColumn {
  kind: Kind;
  format: ColumnFormat;
}

/** Shared, so that a wide table sends it once. */
export const usualFormat: ColumnFormat = /* @__PURE__ */ Object.freeze({});

const checks: Checks<ColumnFormat> = {
  decimal: oneOf(['.', ',']),
  dateOrder: oneOf(['dmy', 'mdy', 'ymd']),
  lastYear: satisfying(
    'a year from 1941 to 2099',
    (year) => Number.isInteger(year) && (year as number) >= 1941 && (year as number) <= 2099,
  ),
  unit: aString,
  missing: listOf(aString),
  alsoMissing: listOf(aString),
  markerLabels: listOf(oneOf(['NA', '-', '?'])),
  dashIsZero: aBoolean,
  digitDates: aBoolean,
  times: aBoolean,
  minutesFirst: aBoolean,
  keepsCase: aBoolean,
  strict: aBoolean,
  gaps: aBoolean,
};

/** A copy that holds only what says something. An empty `missing` does. */
const copyOf = (format: ColumnFormat): ColumnFormat =>
  Object.fromEntries(
    (Object.entries(format) as [string, ColumnFormat[keyof ColumnFormat]][])
      .filter(([name, value]) =>
        Array.isArray(value) ? value.length > 0 || name === 'missing' : value,
      )
      .map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]),
  );

/** A checked copy of a format that was stored. */
export const checkFormat = (format: unknown, name: string): ColumnFormat =>
  copyOf(checkOptions(format as ColumnFormat, checks, name));

/** Each column's format, unless it is the usual one. */
export function unpackFormats({
  gaps,
  places,
  formats,
}: ColumnFormats): (ColumnFormat | undefined)[] {
  const all = Array.from(gaps, (hasGaps): ColumnFormat | undefined =>
    hasGaps ? { gaps: true } : undefined,
  );
  places.forEach((place, i) => (all[place] = copyOf({ ...formats[i], ...all[place] })));
  return all;
}
