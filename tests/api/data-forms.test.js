import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import * as arquero from 'arquero';
import { autoType, csvParse } from 'd3-dsv';
import {
  describeFeature,
  discretize,
  informationGain,
  loadTable,
  rankFeatures,
  rankStability,
} from 'infogain';
import Papa from 'papaparse';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { attributesOf, columnsOf, fixtureText, irisRows } from '../support/tables.js';

const text = fixtureText('penguins');
const penguins = () => [...csvParse(text, autoType)];
const target = 'species';

const verbs = {
  rankFeatures,
  informationGain,
  discretize: async (data, options) => (await discretize(data, options)).model,
  describeFeature: (data, options) => describeFeature(data, { ...options, feature: 'body_mass_g' }),
  rankStability: (data, options) => rankStability(data, { ...options, resamples: 5 }),
};

describe.each(Object.entries(verbs))('%s gives one result', (_, verb) => {
  test.each(
    Object.entries({
      columns: () => columnsOf(penguins()),
      'a Map': () => new Map(Object.entries(columnsOf(penguins()))),
      'rows that lack keys': () =>
        penguins().map((row) =>
          Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null)),
        ),
      'strings from d3-dsv': () => csvParse(text),
      'strings from Papa Parse': () =>
        Papa.parse(text, { header: true, skipEmptyLines: true }).data,
      'apache-arrow': () => arrow.tableFromJSON(penguins()),
      flechette: () => flechette.tableFromArrays(columnsOf(penguins()), { maxBatchRows: 100 }),
      Arquero: () => arquero.from(penguins()),
      'Arquero over Arrow': () =>
        arquero.fromArrow(flechette.tableFromArrays(columnsOf(penguins()))),
      'a Table': () => loadTable(penguins()),
    }),
  )('on %s', async (_, make) => {
    expect(await verb(await make(), { target })).toEqual(await verb(penguins(), { target }));
  });
});

test('a matrix has columns x0, x1 and so on, and the target may be a vector', async () => {
  const matrix = irisRows().map((row) => Object.values(row).slice(0, 4));
  const ranking = await rankFeatures(matrix, { target: columnsOf(irisRows()).Species });
  expect([ranking.target.name, ...attributesOf(ranking)]).toEqual([
    'target',
    'x3',
    'x2',
    'x0',
    'x1',
  ]);
  expect(
    await rankFeatures(
      matrix.map((row) => Float64Array.from(row)),
      { target: columnsOf(irisRows()).Species },
    ),
  ).toEqual(ranking);
});

test('every typed array is taken, and none is changed', async () => {
  const values = times(100, (i) => i >> 2);
  const types = [
    Float64Array,
    Float32Array,
    Int32Array,
    Uint32Array,
    Int16Array,
    Uint16Array,
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
  ];
  const columns = [
    ...types.map((Type) => Type.from([0, ...values]).subarray(1)),
    BigInt64Array.from(values, BigInt),
    BigUint64Array.from(values, BigInt),
  ];
  const { features } = await rankFeatures(
    { ...columns },
    { target: values.map((value) => value > 9) },
  );
  expect(features.map(({ cuts }) => cuts)).toEqual(columns.map(() => [9.5]));
  for (const column of columns) expect(Array.from(column, Number)).toEqual(values);
});

test('a column is typed from all its values', async () => {
  const late = (cell) => times(50_000, (i) => (i < 25_000 ? i % 3 : cell));
  const table = await loadTable({
    text: late('many'),
    huge: late(2n ** 60n),
    blank: late(null),
    date: late(new Date(0)).fill(null, 0, 25_000),
  });
  expect(table.columns.map(({ kind }) => kind)).toEqual([
    'categorical',
    'categorical',
    'numeric',
    'date',
  ]);
});

test('labels come back as they went in, whatever their characters', async () => {
  const labels = times(
    40_000,
    (i) => `${['é', '日本', '😀', 'a\nb', 'x\0y', 'plain'][i % 6]} ${i}`,
  );
  expect((await (await loadTable({ labels })).toColumns()).labels).toEqual(labels);
});

test('names such as __proto__ and constructor are ordinary', async () => {
  const names = ['__proto__', 'constructor', '<b>x</b>', 'format', 'length'];
  const rows = times(20, (i) => Object.fromEntries([...names, 'y'].map((name) => [name, i % 2])));
  for (const data of [rows, columnsOf(rows)]) {
    expect(
      attributesOf(await rankFeatures(data, { target: 'y', types: { constructor: 'numeric' } })),
    ).toEqual(names);
  }
});

test('a table of many batches gives each column the score it has alone', async () => {
  const random = seeded(4);
  const y = times(60_000, () => random.below(3));
  const column = (i) =>
    i % 7
      ? Float64Array.from(y, (code) => (code * i) / 20 + random.normal())
      : y.map((code) => `k${code + random.below(i + 2)}`);
  const data = Object.fromEntries(times(30, (i) => [`c${i}`, column(i)]));
  const { features } = await informationGain(data, { target: y });
  for (const { attribute, importance } of features) {
    expect(
      (await informationGain(data, { target: y, features: [attribute], threads: 1 })).features[0]
        .importance,
    ).toBe(importance);
  }
  expect((await informationGain(await loadTable(data), { target: y })).features).toEqual(features);
});

test('an Arquero view gives its own rows in its own order', async () => {
  const expected = penguins()
    .filter((row) => row.body_mass_g > 4000)
    .sort((a, b) => a.body_mass_g - b.body_mass_g);
  const asColumns = async (data) => (await loadTable(data)).toColumns();
  for (const table of [
    arquero.from(penguins()),
    arquero.fromArrow(
      flechette.tableFromArrays(columnsOf(penguins()), {
        types: { sex: flechette.utf8() },
        maxBatchRows: 100,
      }),
    ),
  ]) {
    expect(await asColumns(table.filter('d.body_mass_g > 4000').orderby('body_mass_g'))).toEqual(
      await asColumns(expected),
    );
  }
});

describe('sparse matrices', () => {
  const random = seeded(6);
  const y = times(300, () => random.below(3));
  const cell = (code, column) =>
    column === 0 || random.below(column + 1) ? 0 : Math.round(4 * (code - 1 + random.normal())) / 2;
  const dense = y.map((code, row) => [
    ...times(12, (column) => cell(code, column)),
    row % 9 ? code : NaN,
    row,
  ]);

  describe.each(['csc', 'csr'])('as %s', (format) => {
    test.each([
      { target: y },
      { target: 'x12' },
      { target: y, binning: 'none' },
      { target: y, types: { x3: 'categorical' } },
    ])('give exactly the dense result, case %#', async (options) => {
      expect(await rankFeatures(toSparse(dense, format), options)).toEqual(
        await rankFeatures(dense, options),
      );
    });

    test('may have unsorted indices, repeats and stored zeros', async () => {
      const matrix = {
        format,
        shape: [2, 2],
        indptr: [0n, 4n, 6n],
        indices: [1, 0, 1, 0, 0, 0],
        data: [2, 5, 1, 0, 4, -4],
        names: ['a', 'b'],
      };
      const { a, b } = await (await loadTable(matrix)).toColumns();
      expect([[...a], [...b]]).toEqual(
        format === 'csc'
          ? [
              [5, 3],
              [0, 0],
            ]
          : [
              [5, 0],
              [3, 0],
            ],
      );
    });
  });
});

test('a Table gives what its columns do, whichever target came before', async () => {
  const data = { a: times(300, (row) => row % 17), b: times(300, (row) => (row % 5 ? row : null)) };
  const table = await loadTable(data);
  for (const options of [
    { target: 'a' },
    { target: 'a', types: { a: 'categorical' } },
    { target: 'a', targetBins: 3 },
    { target: 'b', targetBins: 3 },
    { target: 'b', targetBins: 3 },
    { target: 'a' },
  ]) {
    expect(await informationGain(table, options)).toEqual(await informationGain(data, options));
  }
  table.dispose();
});

describe('rows that each have a few of many keys', () => {
  test('are read with their gaps, as numbers or text', async () => {
    const rows = [
      { a: 1 },
      { b: 'x' },
      { a: 2, b: null },
      {},
      { b: 'y', a: 3, c: 4 },
      { c: 'z' },
      {},
    ];
    const table = await loadTable(rows, { types: { c: 'categorical' } });
    expect(await table.toColumns()).toEqual({
      a: Float64Array.of(1, NaN, 2, NaN, 3, NaN, NaN),
      b: [null, 'x', null, null, 'y', null, null],
      c: [null, null, null, null, '4', 'z', null],
    });
  });
});

test('a wide Table gives back each of its columns under its own name', async () => {
  const columns = Array.from({ length: 1201 }, (_, i) => [`c${i}`, Float64Array.of(i, -i, 0.5)]);
  const table = await loadTable(new Map(columns));
  expect(await table.toColumns(undefined, { rows: [0, 1, 2] })).toEqual(
    Object.fromEntries(columns),
  );
  table.dispose();
});
