// Every flag. One that is an option of the API has that option's name, in kebab case.

import { csvParseRows } from 'd3-dsv';
import { quote } from '../common/wording.js';

/** A command line that makes no sense. */
export class UsageError extends Error {}

export interface Flag {
  /** What its value is called in the help. A switch has none, and `--no-` turns it off. */
  value?: string;
  help: string;
  /** Makes the option of the texts that the flag was given, in their order. */
  read(texts: string[], flag: string): unknown;
}

type Read = Flag['read'];

const lastOf = (texts: string[]): string => texts.at(-1) as string;
const isNumber = (text: string): boolean => text.trim() !== '' && !Number.isNaN(Number(text));

const number: Read = (texts, flag) => {
  if (isNumber(lastOf(texts))) return Number(lastOf(texts));
  throw new UsageError(`${flag} takes a number, not ${quote(lastOf(texts))}.`);
};

const booleanOrText: Read = (texts) =>
  /^(true|false)$/.test(lastOf(texts)) ? lastOf(texts) === 'true' : lastOf(texts);

/** `a,b`, where an item with a comma in it stands in double quotes. */
const list = (texts: string[]): string[] => texts.flatMap((text) => csvParseRows(text).flat());

/** `age=30,50,income=0` gives each column's values. */
function byColumn(texts: string[], flag: string): [string, string[]][] {
  const columns = new Map<string, string[]>();
  let values: string[] | undefined;
  for (const item of list(texts)) {
    const [, column, value = item] = /^(.*)=(.*)$/s.exec(item) ?? [];
    if (column !== undefined) columns.set(column, (values = columns.get(column) ?? []));
    if (!values) throw new UsageError(`${flag} takes COLUMN=VALUE, not ${quote(item)}.`);
    values.push(value);
  }
  return [...columns];
}

const eachColumn =
  (read: Read): Read =>
  (texts, flag) =>
    Object.fromEntries(byColumn(texts, flag).map(([name, values]) => [name, read(values, flag)]));

/** The same value for every column, or one for each that is named. */
const allOrEachColumn =
  (read: Read): Read =>
  (texts, flag) =>
    (texts.some((text) => text.includes('=')) ? eachColumn(read) : read)(texts, flag);

/** Numbers, or ISO dates, which are in UTC unless they say otherwise. */
const cuts: Read = (texts, flag) =>
  list(texts).map((text) =>
    /^\d{4}-\d\d-\d\d/.test(text)
      ? new Date(/[T ][\d:.]+$/.test(text) ? `${text}Z` : text)
      : number([text], flag),
  );

const text = (value: string, help: string): Flag => ({ value, help, read: lastOf });
const count = (help: string): Flag => ({ value: 'N', help, read: number });
const names = (help: string): Flag => ({ value: 'A,B', help, read: list });
const toggle = (help: string): Flag => ({ help, read: booleanOrText });

export type Flags = Readonly<Record<string, Flag>>;

export const targetFlags = {
  target: text('COLUMN', 'the column to explain'),
  positive: text('CLASS', 'the class of interest; by default the rarer of two'),
  groups: {
    value: 'COLUMN',
    help: 'what tells which rows belong together; --no-groups if none do',
    read: booleanOrText,
  },
  targetBins: count('bins for a numeric target'),
  threads: count('the most threads to use'),
};

export const featureFlags = {
  features: names('the columns to use; by default all but the target'),
  exclude: names('columns to leave out'),
  formula: text('TEXT', "in place of --target and --features: 'y ~ . - id'"),
};

export const scoringFlags = {
  fdr: { ...count('the share of findings that may be false (0.05)'), value: 'SHARE' },
  binning: text('NAME', 'auto, mdl or none'),
  unit: text('NAME', 'nat, bit or ban'),
};

export const rankFlags = {
  score: text('NAME', 'sort by another score, such as infoGain or gainRatio'),
  top: count('list only this many'),
};

export const selectFlags = {
  k: count('the most columns to pick'),
  method: text('NAME', 'forward, mrmr, jmi, cmim, cfs or fcbf'),
  given: names('columns that are in the model already'),
  seed: count('for the held-out rows'),
  adjust: toggle('--no-adjust picks by the textbook criterion'),
};

export const pairFlags = { top: count('the most pairs to list (20)') };

export const describeFlags = {
  feature: text('COLUMN', 'the column to describe'),
  cuts: { value: 'X,Y', help: 'your own cuts', read: cuts },
  maxLevels: count('the most labels to list (100)'),
  histogramBins: count('the most bars of the histogram in --json (30)'),
};

export const binFlags = {
  method: text('NAME', 'mdl, auto, optimal, equalFrequency or equalWidth'),
  bins: count('for equalFrequency and equalWidth (5)'),
  maxBins: count('for optimal (6)'),
  minShare: {
    ...count('for optimal: the least share of the rows in a bin (0.05)'),
    value: 'SHARE',
  },
  monotone: {
    help: 'for optimal: one way only; also --monotone=rising, =falling, =age=rising',
    read: allOrEachColumn(booleanOrText),
  },
  special: {
    value: 'COLUMN=X,Y',
    help: 'values with a bin of their own',
    read: eachColumn((values) => values),
  },
  cuts: { value: '[COLUMN=]X,Y', help: 'your own cuts', read: allOrEachColumn(cuts) },
  save: text('FILE', 'write the model there, as JSON'),
  model: text('FILE', 'apply a saved model, in place of finding bins'),
  as: text('NAME', 'label, index or woe: what the rows of --csv, --json and --sql hold'),
  sql: toggle('print a SELECT that bins a table'),
  table: text('NAME', "for --sql; by default the file's name"),
  dialect: text('NAME', 'for --sql: standard, sqlite, postgres or duckdb'),
};

export const exploreFlags = {
  port: count('by default any free one'),
  open: toggle('--no-open only prints the address'),
};

/** They go into the option `csv`. */
export const readingFlags = {
  sheet: {
    value: 'NAME',
    help: "a workbook's sheet, or its number from 1",
    read: (texts: string[]) =>
      /^[1-9]\d?$/.test(lastOf(texts)) ? Number(lastOf(texts)) : lastOf(texts),
  },
  transpose: toggle('the features are rows, as in a table of genes'),
  types: { value: 'COLUMN=KIND', help: 'numeric, categorical or date', read: eachColumn(lastOf) },
  missing: names('the texts that mean "no value"'),
  alsoMissing: names('more such texts, besides the usual ones'),
  delimiter: {
    value: 'CHAR',
    help: 'the character between cells, or tab',
    read: (texts: string[]) => lastOf(texts).replace(/^(tab|\\t)$/, '\t'),
  },
  decimal: text('CHAR', 'the decimal mark'),
  dateOrder: text('NAME', 'dmy, mdy or ymd'),
  encoding: text('NAME', 'such as windows-1252; by default utf-8'),
  header: toggle('--no-header if the first row is data'),
  unitsRow: toggle('the row under the header holds units'),
  skipRows: count('lines above the header'),
  skipFooter: count('rows to leave out at the end'),
  memoryBudget: { ...count('the most bytes of columns to hold at once'), value: 'BYTES' },
};

export const outputFlags = {
  json: toggle('print the result as the API gives it'),
  csv: toggle('print it for a spreadsheet'),
};

export const flagOf = (option: string): string =>
  `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
