import * as arrow from 'apache-arrow';
import { autoType, csvParse } from 'd3-dsv';
import { featureSearch, loadTable } from 'infogain';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { columnsOf, failureOf, fixtureText, irisRows } from '../support/tables.js';

const search = (data, target, options) =>
  featureSearch({ data, target, evaluate: 'adjustedR2', mode: 'exhaustive', ...options });

const scoresOf = ({ all }) =>
  Object.fromEntries(all.map(({ attributes, score }) => [attributes.join(' '), score]));

/** By Gram-Schmidt on the rows themselves. */
function plainAdjustedR2(columns, target) {
  const dot = (a, b) => a.reduce((sum, value, row) => sum + value * b[row], 0);
  const basis = [];
  const residual = (vector) =>
    [...basis, ...basis].reduce((rest, unit) => {
      const along = dot(rest, unit);
      return rest.map((value, row) => value - along * unit[row]);
    }, vector);
  const add = (vector) => {
    const rest = residual(vector);
    const length = Math.hypot(...rest);
    if (length > 1e-9 * Math.hypot(...vector)) basis.push(rest.map((value) => value / length));
  };
  const variance = () => Math.hypot(...residual(target)) ** 2 / (target.length - basis.length);
  add(target.map(() => 1));
  const total = variance();
  for (const column of columns) {
    const dummy = (level) => add(column.map((value) => +(value === level)));
    if (column.some((value) => typeof value === 'string')) new Set(column).forEach(dummy);
    else (add(column.map((value) => value ?? 0)), dummy(null));
  }
  return basis.length < target.length ? 1 - variance() / total : null;
}

test('gives the published values for iris, in order', async () => {
  const random = seeded(1);
  const rows = irisRows().map((row) => ({ ...row, letter: random.pick([...'abcdefghij']) }));
  const { all, best } = await search(rows, 'Sepal.Length', { sizes: [3, 4, 5] });
  const short = { 'Sepal.Width': 'S', 'Petal.Length': 'L', 'Petal.Width': 'W', Species: 'C' };
  const keys = all.map(({ attributes }) => attributes.map((name) => short[name] ?? 'x').join(''));
  expect(keys.join(' ')).toBe(
    'SLW SLC SLx SWC SWx SCx LWC LWx LCx WCx SLWC SLWx SLCx SWCx LWCx SLWCx',
  );
  const published = {
    SLW: 0.8557065,
    SLWC: 0.862705,
    SLC: 0.859538,
    SWC: 0.725002,
    LWC: 0.8322213,
  };
  for (const [key, score] of Object.entries(published))
    expect(all[keys.indexOf(key)].score).toBeCloseTo(score, 6);
  expect(best.score).toBe(Math.max(...all.map(({ score }) => score)));
});

test.each(times(24, (seed) => seed))('equals a plain fit in every mode, seed %i', async (seed) => {
  const random = seeded(seed);
  const rows = random.pick([12, 40, 300]);
  const column = (make) => times(rows, make);
  const [a, b] = [column(random.normal), column(() => random.below(3))];
  const label = column(() => random.pick([...'pqrrrrrrrrrrst']));
  const columns = random
    .shuffled([
      a,
      b,
      label,
      column((row) => a[row] - 2 * b[row]),
      column((row) => (label[row] === 'r' ? 'major' : 'minor')),
      column(() => 7),
      column(() => (random.below(4) ? random.normal() : null)),
      column(() => random.pick(['u', 'v', null])),
      column(() => (random.below(12) ? 0 : random.normal())),
    ])
    .slice(0, 7);
  const data = Object.fromEntries(columns.map((values, i) => [`x${i}`, values]));
  const target = column((row) => a[row] + (label[row] === 'p') + random.normal());
  const plans = times(2, (i) => ({ mode: 'best-first', direction: i ? 'forward' : 'backward' }));
  for (const plan of rows > 12 ? [{}, ...plans] : [{}]) {
    for (const { attributes, score } of (await search(data, target, plan)).all) {
      const expected = plainAdjustedR2(
        attributes.map((name) => data[name]),
        target,
      );
      expect(score).toEqual(expected === null ? null : expect.closeTo(expected, 9));
    }
  }
});

describe('keeps its digits', () => {
  const random = seeded(5);
  const x = times(20_000, () => random.below(1000));
  const length = x.map(() => random.below(3600));
  const y = x.map((value, row) => value + length[row] + 1000 * random.normal());
  const expected = plainAdjustedR2([x], y);

  test.each([
    ['a large mean', (value) => 1e15 + value],
    ['huge values', (value) => value * 1e305],
    ['tiny values', (value) => value * 5e-324],
    ['dates', (value) => new Date(1.7e12 + value)],
  ])('with %s', async (_, change) => {
    expect((await search({ x: x.map(change) }, y)).best.score).toBeCloseTo(expected, 11);
  });

  test('with a start, an end and the time between them', async () => {
    const start = x.map((value) => 1.7e9 + 30_000 * value);
    const end = start.map((value, row) => value + length[row]);
    const scores = scoresOf(await search({ start, end, length }, y));
    expect(scores['start end length']).toBe(scores['start end']);
    expect(scores['start end']).toBeCloseTo(plainAdjustedR2([x, length], y), 7);
  });

  test('with a perfect fit', async () => {
    const { best } = await search(
      { length, x, copy: x },
      x.map((value) => value / 3),
    );
    expect(best).toEqual({ attributes: ['x'], score: expect.closeTo(1, 13) });
  });
});

test('every form gives one result, and says what was missing', async () => {
  const rows = [...csvParse(fixtureText('penguins'), autoType)];
  const file = new Blob([fixtureText('penguins')]);
  const expected = await search(rows, 'body_mass_g');
  expect(expected.warnings.map(({ code, column }) => [code, column]).sort()).toEqual([
    ['missing-values', 'sex'],
    ['rows-dropped', 'body_mass_g'],
  ]);
  for (const data of [columnsOf(rows), arrow.tableFromJSON(rows), await loadTable(rows), file])
    expect(await search(data, 'body_mass_g')).toEqual(expected);
});

test('sparse equals dense, on any number of threads', async () => {
  const random = seeded(2);
  const matrix = times(9000, () =>
    times(14, (column) => (random.below(column + 1) ? 0 : random.pick([-1, 2, 3.5, NaN]))),
  );
  const options = { types: { x3: 'categorical' } };
  const dense = await search(matrix, 'x5', { ...options, threads: 1 });
  expect(dense.all).toHaveLength(2 ** 13 - 1);
  for (const format of ['csr', 'csc'])
    expect((await search(toSparse(matrix, format), 'x5', options)).all).toEqual(dense.all);
});

test('takes a formula, and a target of two classes as 0 and 1', async () => {
  const rows = irisRows().slice(50);
  const { best, call } = await search(rows, undefined, { formula: 'Species ~ Petal.Width' });
  const target = rows.map(({ Species }) => +(Species === 'virginica'));
  expect(best.score).toBeCloseTo(plainAdjustedR2([columnsOf(rows)['Petal.Width']], target), 12);
  expect(call.attributes).toEqual(['Petal.Width']);
});

test.each([
  [{ x: [1, 2, 3], y: [...'abc'] }, 'invalid-data', /"y" is categorical/],
  [{ x: [1, 2, 3], y: [4, 4, 4] }, 'invalid-data', /"y" is constant/],
  [{ x: [1, Infinity, 3], y: [1, 2, 4] }, 'invalid-data', /"x" holds an infinite/],
  [{ x: [1, 2, 3], y: [null, null, null] }, 'no-rows', /missing in every row/],
  [{ x: [1, 2], y: [1, 2] }, 'evaluator-failed', /too many regressors/],
  [{ id: times(2000, (i) => `r${i}`), y: times(2000, Math.sin) }, 'limit', /"id" has 2000 levels/],
])('refuses what it cannot fit %#', async (data, code, message) => {
  expect(await failureOf(search(data, 'y'))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('refuses far too many columns before it reads any', async () => {
  const data = { ...times(120_000, () => [{}, {}]), y: [1, 2] };
  expect(await failureOf(search(data, 'y', { mode: 'greedy' }))).toMatchObject({
    code: 'limit',
    message: expect.stringMatching(/120,000 regressors/),
  });
});
