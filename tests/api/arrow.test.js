import { readFileSync } from 'node:fs';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import { loadTable, rankFeatures } from 'infogain';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const f = flechette;
const day = (i) => new Date(Date.UTC(1969, 11, 20 + i));
const instant = (i) => new Date(Date.UTC(2024, 0, 1, 0, 0, i));
const word = (i) => ['ä', 'bb', 'a longer word than most'][i % 3];

// A type, the value to put in row i, and the value to expect if it differs.
const cases = {
  int8: [f.int8(), (i) => i - 10],
  uint32: [f.uint32(), (i) => 4e9 + i],
  int64: [f.int64(), (i) => BigInt(i - 10) * 2n ** 40n - 1n, (i) => (i - 10) * 2 ** 40 - 1],
  'huge uint64': [f.uint64(), (i) => 2n ** 63n + BigInt(i), (i) => `${2n ** 63n + BigInt(i)}`],
  float16: [f.float16(), (i) => (i - 10) / 4],
  float32: [f.float32(), (i) => i / 8],
  float64: [f.float64(), (i) => i / 10],
  decimal: [f.decimal(18, 2), (i) => BigInt(i * 107 - 1000), (i) => (i * 107 - 1000) / 100],
  'decimal at scale 18': [
    f.decimal(38, 18),
    (i) => BigInt(59163 - 3001 * i) * 10n ** 16n,
    (i) => (59163 - 3001 * i) / 100,
  ],
  'huge decimal': [
    f.decimal(38, 0),
    (i) => 1234567890123456000n + BigInt(i),
    (i) => `${1234567890123456000n + BigInt(i)}`,
  ],
  bool: [f.bool(), (i) => i % 3 === 0, (i) => `${i % 3 === 0}`],
  utf8: [f.utf8(), word],
  largeUtf8: [f.largeUtf8(), word],
  dictionary: [f.dictionary(f.utf8(), f.int8()), word],
  'dictionary of numbers': [f.dictionary(f.float64()), (i) => (i % 4) / 2],
  dateDay: [f.dateDay(), day],
  dateMillisecond: [f.dateMillisecond(), day],
  'timestamp in seconds': [f.timestamp(f.TimeUnit.SECOND), instant],
  'timestamp in nanoseconds': [f.timestamp(f.TimeUnit.NANOSECOND, 'UTC'), instant],
  null: [f.nullType(), () => null],
};

async function cellsOf(table) {
  const { x } = await (await loadTable(table)).toColumns();
  return Array.from(x, (cell) => (Number.isNaN(cell) ? null : cell));
}

describe.each(Object.entries(cases))(
  'an Arrow column of %s',
  (_, [type, value, expected = value]) => {
    test.each([
      ['with nulls', (i) => i % 5 === 3],
      ['without', () => false],
    ])('is read %s, in chunks and slices', async (_, isNull) => {
      const column = (make) => times(40, (i) => (isNull(i) ? null : make(i)));
      const table = f.tableFromArrays(
        { x: column(value) },
        { types: { x: type }, maxBatchRows: 16 },
      );
      const bytes = f.tableToIPC(table, { format: 'stream' });
      expect(await cellsOf(f.tableFromIPC(bytes))).toEqual(column(expected));
      expect(await cellsOf(arrow.tableFromIPC(bytes))).toEqual(column(expected));
      expect(await cellsOf(arrow.tableFromIPC(bytes).slice(3, 37))).toEqual(
        column(expected).slice(3, 37),
      );
    });
  },
);

test('chunks may each have their own dictionary', async () => {
  const type = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32());
  const x = arrow
    .vectorFromArray(['a', 'b'], type)
    .concat(arrow.vectorFromArray(['c', null, 'a'], type));
  expect(await cellsOf({ x })).toEqual(['a', 'b', 'c', null, 'a']);
});

test('a dictionary of Utf8View, as Polars writes categories, is labels', async () => {
  const bytes = readFileSync(new URL('../fixtures/exports/categories.arrows', import.meta.url));
  const expected = ['a longer label than most', 'b', null, 'b'];
  expect(await cellsOf(f.tableFromIPC(bytes))).toEqual(expected);
  expect(await cellsOf(arrow.tableFromIPC(bytes))).toEqual(expected);
});

test('a column of lists is an error only if it is used', async () => {
  const table = f.tableFromArrays({ list: [[1], [2]], x: [1, 2], y: ['a', 'b'] });
  expect(await failureOf(rankFeatures(table, { target: 'y' }))).toMatchObject({
    code: 'invalid-data',
    column: 'list',
  });
  expect((await rankFeatures(table, { target: table.getChild('y'), features: ['x'] })).rows).toBe(
    2,
  );
});
