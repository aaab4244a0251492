import { readCsv } from 'infogain';

const plain = (value) => value?.toISOString?.() ?? (Number.isNaN(value) ? null : value);

/** What `readCsv` makes of a source: plain arrays, with `null` for missing and dates in ISO. */
export async function read(source, options) {
  const table = await readCsv(source, options);
  const values = await table.toColumns();
  table.dispose();
  const names = table.columns.map(({ name }) => name);
  return {
    names,
    kinds: table.columns.map(({ kind }) => kind),
    columns: names.map((name) => Array.from(values[name], plain)),
    warnings: table.warnings,
  };
}

/** A result's warnings as "code" or "code@line". */
export const notices = ({ warnings }) =>
  warnings.map(({ code, line }) => (line ? `${code}@${line}` : code));
