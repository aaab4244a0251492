import * as arrow from 'apache-arrow';
import { autoType, csvParse } from 'd3-dsv';
import { loadTable, relief } from 'infogain';
import { plainReliefF, plainRReliefF } from '../support/plain-relief.js';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import {
  attributesOf,
  byAttribute,
  columnsOf,
  describeWithReference,
  failureOf,
  fixtureText,
  irisRows,
  reference,
} from '../support/tables.js';

const named = (columns) => Object.fromEntries(columns.map((values, i) => [`x${i}`, values]));

async function weightsOf(columns, target, options) {
  const entries = byAttribute(await relief(named(columns), { target, ...options }));
  return columns.map((_, i) => entries[`x${i}`].importance);
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 10));

describeWithReference('agrees with Weka', () => {
  test.each(['sonar', 'vowel'])('on %s', async (name) => {
    const { text, expected } = reference(name);
    const entries = byAttribute(await relief(csvParse(text), { target: expected.target }));
    expect(Object.keys(entries)).toHaveLength(expected.features.length);
    for (const { attribute, reliefF } of expected.features)
      expect(entries[attribute].importance).toBeCloseTo(reliefF, 6);
  });
});

describe('worked by hand', () => {
  test('ReliefF', async () => {
    // Scaled: 0, 0.1, 0.6, 1. Hits differ by 0.1, 0.1, 0.4, 0.4; misses by 0.6, 0.5, 0.5, 0.9.
    expect(await weightsOf([[0, 1, 6, 10]], [...'aabb'], { neighbours: 1 })).toEqual(
      closeTo([(2.5 - 1) / 4]),
    );
  });

  test('RReliefF', async () => {
    // To the nearest row, x differs by 0.1, 0.1, 0.4, 0.4 and the target by 0.25, 0.25, 0.5, 0.5.
    const options = { target: [0, 1, 2, 4], targetBins: 2, neighbours: 1 };
    const { features, method } = await relief({ x: [0, 1, 6, 10] }, options);
    expect(method).toBe('RReliefF');
    expect(features[0].importance).toBeCloseTo(0.45 / 1.5 - (1 - 0.45) / (4 - 1.5), 12);
  });

  test('the earlier row wins a tie, though rounding favours the later', async () => {
    // Rows 1 and 2 are both 0.3 from row 0, as 0.1 + 0.2 and as 0.3.
    const columns = [
      [0, 0.1, 0.3, 1, Math.SQRT1_2],
      [0, 0.2, 0, 1, 1],
    ];
    const target = [...'abbcc'];
    expect(await weightsOf(columns, target, { neighbours: 1 })).toEqual(
      closeTo(plainReliefF(columns, target, 1)),
    );
  });
});

const makers = [
  (random) => random.normal(),
  (random) => Math.exp(6 * random.normal()),
  (random) => random.below(2),
  (random) => random.below(5) - 2,
  (random) => random.below(24) / 10,
  (random) => (random.below(4) ? 0 : random.normal()),
  (random) => random.pick(['p', 'q']),
  (random) => random.pick([...'pqrstuvwxyz']),
];

function randomColumns(random, rows, kinds) {
  return times(1 + random.below(6), () => {
    const [make, gaps] = [random.pick(kinds), random.pick([0, 0, 0.2])];
    return times(rows, (row) => (row > 0 && random.uniform() < gaps ? null : make(random)));
  });
}

describe('equals a plain implementation on random tables', () => {
  test.each(times(40, (seed) => seed))('seed %i', async (seed) => {
    const random = seeded(seed);
    const rows = 30 + random.below(120);
    const columns = randomColumns(random, rows, makers);
    const neighbours = random.pick([1, 3, 10, 200]);
    const classes = random.pick([2, 3, 25]);
    const labels = times(rows, () => `c${random.below(classes)}`);
    const numbers = times(rows, random.normal);
    expect(await weightsOf(columns, labels, { neighbours })).toEqual(
      closeTo(plainReliefF(columns, labels, neighbours)),
    );
    expect(await weightsOf(columns, numbers, { neighbours })).toEqual(
      closeTo(plainRReliefF(columns, numbers, neighbours)),
    );
  });
});

test.each(times(20, (seed) => seed))('sparse equals dense, seed %i', async (seed) => {
  const random = seeded(seed);
  const columns = randomColumns(random, 200, makers.slice(2, 6));
  const matrix = times(200, (row) => [...columns.map((values) => values[row] ?? NaN), 0]);
  const target = times(200, () =>
    random.below(20) ? (seed % 2 ? random.below(3) : random.normal()) : NaN,
  );
  const options = { target, ...(seed % 3 === 0 && { types: { x0: 'categorical' } }) };
  const dense = await relief(matrix, options);
  for (const format of ['csr', 'csc'])
    expect(await relief(toSparse(matrix, format), options)).toEqual(dense);
});

test('every form gives one result', async () => {
  const text = fixtureText('penguins');
  const rows = [...csvParse(text, autoType)];
  const expected = await relief(rows, { target: 'species' });
  for (const data of [
    columnsOf(rows),
    arrow.tableFromJSON(rows),
    await loadTable(rows),
    new Blob([text]),
  ])
    expect(await relief(data, { target: 'species' })).toEqual(expected);
  expect(JSON.parse(JSON.stringify(expected))).toEqual(expected);
});

test.each([
  ['labels', (bit) => (bit ? 'yes' : 'no')],
  ['signs', (bit, random) => (bit ? 1 : -1) * random.uniform()],
])('finds XOR among 50 noise columns, as %s', async (_, show) => {
  const random = seeded(3);
  const bits = times(52, () => times(400, () => random.below(2)));
  const target = bits[20].map((bit, row) => bit ^ bits[40][row]);
  const data = named(bits.map((column) => column.map((bit) => show(bit, random))));
  const result = await relief(data, { target });
  expect(attributesOf(result).slice(0, 2).sort()).toEqual(['x20', 'x40']);
  expect(result.features.every(({ importance }) => Math.abs(importance) <= 1)).toBe(true);
});

describe('awkward columns', () => {
  const target = times(60, (row) => (row % 3 ? 'a' : 'b'));
  const copyAs = (a, b) => target.map((label) => (label === 'a' ? a : b));

  test.each([
    ['u', 'v'],
    [0, 1],
    [-Infinity, Infinity],
    [5, Infinity],
    [5, -Infinity],
    [-1.7e308, 1.7e308],
    [0, 5e-324],
    [new Date(0), new Date(1e12)],
  ])('a copy of the target as %p and %p scores 1', async (a, b) => {
    expect(await weightsOf([copyAs(a, b)], target)).toEqual([1]);
  });

  test('constant and empty columns score 0, as all do against one class', async () => {
    const columns = [copyAs(2, 2), copyAs(null, null), copyAs('u', 'u'), copyAs(0, 1)];
    expect(await weightsOf(columns, target)).toEqual([0, 0, 0, 1]);
    expect(await weightsOf(columns, copyAs('a', 'a'))).toEqual([0, 0, 0, 0]);
    expect(await weightsOf([[1]], ['a'])).toEqual([0]);
  });

  test('an identifier is named in a warning', async () => {
    const rows = irisRows().map((row, id) => ({ ...row, id }));
    const { warnings } = await relief(rows, { target: 'Species' });
    expect(warnings).toMatchObject([{ code: 'identifier', column: 'id' }]);
  });

  test('2,000 classes', async () => {
    const random = seeded(1);
    const classes = times(4000, (row) => row % 2000);
    const [signal, noise] = await weightsOf(
      [classes, times(4000, random.uniform)],
      classes.map((code) => `c${code}`),
      { sampleSize: 500 },
    );
    expect(signal).toBeCloseTo(1 / 3, 1);
    expect(noise).toBeCloseTo(0, 1);
  });
});

describe('a table past the sample size', () => {
  const random = seeded(2);
  const data = named(times(8, () => Float64Array.from(times(6000, random.normal))));
  const target = data.x3.map((value) => +(value > 0));

  test('depends on the seed and not on the threads', async () => {
    const one = await relief(data, { target, threads: 1 });
    expect(await relief(data, { target, threads: 3, sampleSize: 5000 })).toEqual(one);
    expect(await relief(data, { target, seed: 2 })).not.toEqual(one);
    expect(attributesOf(one)[0]).toBe('x3');
  });

  test('reports progress and can be aborted', async () => {
    const controller = new AbortController();
    const onProgress = ({ phase }) => phase === 'neighbours' && controller.abort('enough');
    const options = { target, neighbours: 3000, onProgress, signal: controller.signal };
    expect(await failureOf(relief(data, options))).toBe('enough');
  });
});

test('refuses bad options', async () => {
  const fail = (options) => failureOf(relief(irisRows(), { target: 'Species', ...options }));
  expect((await fail({ neighbors: 3 })).message).toContain('Did you mean "neighbours"?');
  expect((await fail({ neighbours: 0 })).code).toBe('invalid-option');
});

test('far outliers, which squeeze all other values together, change no neighbour', async () => {
  const random = seeded(11);
  const target = times(200, () => random.below(2));
  const columns = times(4, (column) =>
    target.map((code, row) =>
      row === column ? 1e9 : row === 50 + column ? NaN : code * column + random.normal(),
    ),
  );
  expect(await weightsOf(columns, target)).toEqual(closeTo(plainReliefF(columns, target, 10)));
});
