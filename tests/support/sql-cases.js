// A table whose every column is awkward for SQL in its own way, and the models that bin it.
import { csvFormat } from 'd3-dsv';
import { discretize } from 'infogain';
import { markers } from './markers.js';
import { seeded, times } from './random.js';

export const tableName = 'loans"; DROP TABLE loans; --';
const labels = [
  "O'Brien",
  "'); DROP TABLE loans; --",
  'a\\',
  'say "hi"',
  'line\nbreak',
  'a, b',
  'Ünï 日本',
  '007',
  '7',
  '%_',
];

/** Each column's SQL type. */
export const types = {
  'it\'s "a" number': 'DOUBLE PRECISION',
  tiny: 'DOUBLE PRECISION',
  select: 'INTEGER',
  'a.label': 'VARCHAR',
  shop: 'INTEGER',
  flag: 'BOOLEAN',
  day: 'DATE',
  time: 'TIMESTAMP',
  byHour: 'TIMESTAMP',
  byWeekday: 'DATE',
  byMonth: 'DATE',
  refund: 'VARCHAR',
};
const [number] = Object.keys(types);
const day = 86_400_000;

function trainingRows() {
  const random = seeded(3);
  const dayIn = (years) => new Date(Date.UTC(1896, 0, 1) + day * random.below(365 * years));
  const timeIn = (days) => new Date(Date.UTC(2024, 0, 1) + random.below(days * day));
  const until = (make, holds) => {
    for (;;) {
      const value = make();
      if (holds(value) || random.below(4) === 0) return value;
    }
  };
  return times(1500, (row) => {
    const y = random.below(3) === 0;
    const cells = {
      [number]: random.normal() + y,
      tiny: Math.exp(40 * random.normal() + 30 * y),
      select: random.below(9) ? random.below(20) + 5 * y : -999,
      'a.label': until(
        () => random.pick(labels),
        (label) => label.length > 5 === y,
      ),
      shop: until(
        () => random.below(30),
        (shop) => shop % 2 === Number(y),
      ),
      flag: until(
        () => random.below(2) === 0,
        (flag) => flag === y,
      ),
      day: until(
        () => dayIn(1),
        (date) => date.getUTCMonth() > 5 === y,
      ),
      time: until(
        () => timeIn(1),
        (date) => date.getUTCHours() > 9 === y,
      ),
      byHour: until(
        () => timeIn(300),
        (date) => date.getUTCHours() > 17 === y,
      ),
      byWeekday: until(
        () => dayIn(210),
        (date) => date.getUTCDay() < 2 === y,
      ),
      byMonth: until(
        () => dayIn(210),
        (date) => date.getUTCMonth() < 3 === y,
      ),
      refund: y && random.below(2) ? `R${row}` : null,
    };
    return { ...cells, [random.pick(Object.keys(types))]: null, y };
  });
}

function nextDouble(value, step) {
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += BigInt(step);
  return new Float64Array(bits.buffer)[0];
}

/** Values on and beside each cut, as near as the column's type allows. */
function besideCuts({ name, cuts }) {
  const step = { DATE: day, TIMESTAMP: 1, INTEGER: 1 }[types[name]];
  const values = cuts.flatMap((cut) =>
    [-1, 0, 1].map((by) => (step ? (Math.floor(cut / step) + by) * step : nextDouble(cut, by))),
  );
  return values.map((value) => ({
    [name]: /DATE|TIME/.test(types[name]) ? new Date(value) : value,
  }));
}

export async function sqlCases() {
  const training = trainingRows();
  const special = { select: [-999], 'a.label': ['7'], day: [training.find((row) => row.day).day] };
  const models = {
    optimal: (await discretize(training, { target: 'y', method: 'optimal', special })).model,
    listed: (
      await discretize(new Blob([csvFormat(training)]), {
        target: 'y',
        method: 'optimal',
        csv: { missing: ['-999'], alsoMissing: ['%_'] },
      })
    ).model,
    auto: (await discretize(training, { target: 'y', method: 'auto' })).model,
  };
  const strangers = [
    ...['new', '', ' a\\ ', 'A\\', ...markers, '-'].map((label) => ({
      'a.label': label,
      refund: label,
    })),
    ...[NaN, Infinity, -Infinity, 0].map((value) => ({ [number]: value })),
    { shop: 99 },
    { byHour: new Date('2024-05-05'), time: new Date('2024-01-01') },
  ];
  const edges = Object.values(models).flatMap(({ columns }) => columns.flatMap(besideCuts));
  const blank = Object.fromEntries(Object.keys(types).map((name) => [name, null]));
  return {
    models,
    rows: [...training.slice(0, 300), ...strangers, ...edges].map((row) => ({ ...blank, ...row })),
  };
}

const sqlName = (name) => `"${name.replaceAll('"', '""')}"`;
export const createTable = `CREATE TABLE ${sqlName(tableName)} (id INTEGER, ${Object.entries(types).map(([name, type]) => `${sqlName(name)} ${type}`)})`;
export const insertRow = `INSERT INTO ${sqlName(tableName)} VALUES (?${', ?'.repeat(Object.keys(types).length)})`;

/** A row's cells for `insertRow`, with times in each of the ways that programs write them. */
export const cellsOf = (row, id) => [
  id,
  ...Object.entries(types).map(([name, type]) => {
    if (!(row[name] instanceof Date)) return row[name];
    const iso = row[name].toISOString();
    if (type === 'DATE') return iso.slice(0, 10);
    return id % 2 ? iso : iso.replace('T', ' ').replace(/( 00:00:00)?\.000Z|Z/, '');
  }),
];
