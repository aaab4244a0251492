// A column of a discretizer model, as a CASE expression.

import {
  outputsOf,
  refuseModel,
  type BinOutput,
  type ColumnModel,
} from '../analysis/discretizer-model.js';
import { quote } from '../common/wording.js';
import { usualMarkers } from '../input/markers.js';
import { asText, type Dialect } from './dialects.js';
import { sqlTime, sqlValue } from './literals.js';

/** The conditions in the order they are tried, each with a place among the column's outputs. */
interface Branches {
  tests: [condition: string, place: number][];
  otherwise: number;
}

const isAmong = (value: string, choices: readonly (string | number)[]): string =>
  choices.length === 1
    ? `${value} = ${sqlValue(choices[0] as string | number)}`
    : `${value} IN (${choices.map(sqlValue).join(', ')})`;

const asLabel = (source: string): string => `TRIM(${asText(source)})`;

function missingTest(source: string, column: ColumnModel, dialect: Dialect): string {
  if (column.kind === 'date') return `${source} IS NULL OR ${asText(source)} = ''`;
  if (column.kind === 'categorical') {
    const { missing = usualMarkers, alsoMissing = [], markerLabels = [] } = column.format ?? {};
    const labels = new Set([...markerLabels, ...(column.values?.flat() ?? [])]);
    const markers = ['', '-', ...missing, ...alsoMissing].filter((marker) => !labels.has(marker));
    return `${source} IS NULL OR ${isAmong(asLabel(source), [...new Set(markers)])}`;
  }
  // SQLite's import of a CSV leaves an empty cell as text, which is above every number.
  const others = dialect.hasNaN ? ['', 'NaN', 'nan', '-nan'] : [''];
  return `${source} IS NULL OR ${isAmong(asText(source), others)}`;
}

/** For values such as -999 or 1900-01-01 that were listed as missing in training. */
function listedMissingTests(source: string, { kind, format }: ColumnModel): string[] {
  const listed = [...(format?.missing ?? []), ...(format?.alsoMissing ?? [])];
  const numbers = listed.filter(Boolean).map(Number).filter(Number.isFinite);
  if (kind === 'date' && listed.length > 0) return [isAmong(asText(source), listed)];
  return !kind && numbers.length > 0 ? [isAmong(source, numbers)] : [];
}

function ofIntervals(source: string, column: ColumnModel, dialect: Dialect): Branches {
  const { kind, cuts, special = [] } = column;
  const [value, literal] = kind === 'date' ? [dialect.time(source), sqlTime] : [source, sqlValue];
  // In the standard dialect a date's text may stop short, so it is equal to no full one.
  const equals = (number: number): string =>
    kind === 'date'
      ? `${value} > ${literal(number - 1)} AND ${value} <= ${literal(number)}`
      : `${value} = ${literal(number)}`;
  return {
    tests: [
      ...special.map((number, i): [string, number] => [equals(number), cuts.length + 1 + i]),
      ...cuts.map((cut, bin): [string, number] => [`${value} <= ${literal(cut)}`, bin]),
    ],
    otherwise: cuts.length,
  };
}

const isBoolean = (label: string | number): boolean => /^(true|false)$/.test(String(label));

function ofValues(source: string, column: ColumnModel, dialect: Dialect): Branches {
  const { readAs, values = [] } = column;
  if (readAs === 'presence') return { tests: [], otherwise: 0 };
  const all = values.flat();
  let [value, bins] = [asLabel(source), values.map((bin): (string | number)[] => bin.map(String))];
  if (readAs && readAs !== 'codes') {
    [value, bins] = [dialect[readAs](source), values];
  } else if (all.every((item) => typeof item === 'number')) {
    [value, bins] = [source, values];
  } else if (all.every(isBoolean)) {
    // SQLite keeps a boolean as 1 or 0.
    value = `LOWER(${value})`;
    bins = values.map((bin) => bin.flatMap((label) => [label, label === 'true' ? '1' : '0']));
  }
  return {
    tests: bins.flatMap((bin, place): [string, number][] =>
      bin.length > 0 ? [[isAmong(value, bin), place]] : [],
    ),
    otherwise: values.length + 1,
  };
}

/** `source` is the SQL for the column's value. */
export function binningExpression(
  source: string,
  column: ColumnModel,
  as: BinOutput,
  dialect: Dialect,
): string {
  if (column.format?.times)
    refuseModel(
      `has times without a date in column ${quote(column.name)}, for which there is no SQL`,
      column.name,
    );
  const outputs = outputsOf(column, as);
  const output = (place: number): string => sqlValue(outputs[place] ?? null);
  const { tests, otherwise } = (column.values ? ofValues : ofIntervals)(source, column, dialect);
  // A missing number passes no test of a cut, so its own test, which is slow, can wait.
  const missingAt = column.values || column.kind === 'date' ? 0 : tests.length;
  tests.splice(missingAt, 0, [missingTest(source, column, dialect), column.labels.length]);
  for (const test of listedMissingTests(source, column))
    tests.unshift([test, column.labels.length]);
  const lines = tests.map(([condition, place]) => `    WHEN ${condition} THEN ${output(place)}`);
  return ['  CASE', ...lines, `    ELSE ${output(otherwise)}`, '  END'].join('\n');
}
