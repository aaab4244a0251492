// Numeric inputs unlike the four shapes.
import { existsSync, readFileSync } from 'node:fs';
import { autoType, csvParse } from 'd3-dsv';
import { seeded } from '../../tests/support/random.js';
import { makeTable } from './shapes.js';

const normal = { rows: 200_000, columns: 30, classes: 3, value: (z) => z, seed: 7 };

const changed = ({ data, target }, change) => ({
  data: Object.fromEntries(Object.entries(data).map(([name, column]) => [name, change(column)])),
  target,
});

/** A real table's numeric columns, repeated to about 6 million cells with a little noise. */
function jittered(file, targetName) {
  const rows = csvParse(readFileSync(file, 'utf8'), autoType);
  const names = rows.columns.filter(
    (name) => name !== targetName && rows.some((row) => typeof row[name] === 'number'),
  );
  const length = Math.round(6e6 / names.length);
  const random = seeded(8);
  const classes = [...new Set(rows.map((row) => row[targetName]))];
  const column = (name) =>
    Float64Array.from(
      { length },
      (_, i) => (rows[i % rows.length][name] ?? NaN) * (1 + 0.05 * random.normal()),
    );
  return {
    data: Object.fromEntries(names.map((name) => [name, column(name)])),
    target: Int32Array.from({ length }, (_, i) =>
      classes.indexOf(rows[i % rows.length][targetName]),
    ),
  };
}

const reference = new URL('../../../shared/reference/', import.meta.url);
const realTables = (existsSync(reference) ? ['spam', 'letter', 'churn', 'sonar'] : []).map(
  (name) => {
    const { target } = JSON.parse(readFileSync(new URL(`${name}.json`, reference), 'utf8'));
    return [`${name} with jitter`, () => jittered(new URL(`${name}.csv`, reference), target)];
  },
);

export const untuned = {
  ...Object.fromEntries(realTables),
  'penguins with jitter': () =>
    jittered(new URL('../../tests/fixtures/penguins.csv', import.meta.url), 'species'),
  float32: () => changed(makeTable(normal), (column) => Float32Array.from(column)),
  int32: () =>
    changed(makeTable({ ...normal, value: (z) => z * 5000 }), (column) => Int32Array.from(column)),
  'heavy tails': () => makeTable({ ...normal, value: (z, random) => z / random.normal() ** 2 }),
  outliers: () =>
    makeTable({ ...normal, value: (z, random) => (random.below(1000) ? z : z * 1e12) }),
  'mostly zeros': () => makeTable({ ...normal, value: (z) => Math.max(0, z - 1.3) }),
  '30% missing': () =>
    makeTable({ ...normal, value: (z, random) => (random.below(10) < 3 ? NaN : z) }),
  'sorted columns': () => changed(makeTable(normal), (column) => column.sort()),
  'strong signal everywhere': () => makeTable({ ...normal, signalEvery: 1, shift: 3 }),
  '100 classes': () => makeTable({ ...normal, classes: 100 }),
  '100 rows': () => makeTable({ ...normal, rows: 100, columns: 50_000 }),
  'one column of 20 million': () => makeTable({ ...normal, rows: 20_000_000, columns: 1 }),
};
