import {
  conditionalEntropy,
  entropy,
  informationGain,
  jointEntropy,
  mutualInformation,
  rankFeatures,
} from 'infogain';
import * as plain from '../support/plain-information.js';
import { seeded, times } from '../support/random.js';
import { attributesOf, byAttribute, columnsOf, irisRows } from '../support/tables.js';

const textbook = { target: 'Species', binning: 'mdl' };
const published = {
  infoGain: [0.4521286, 0.267275, 0.9402853, 0.955436],
  gainRatio: [0.4196464, 0.2472972, 0.8584937, 0.8713692],
  symUncert: [0.4155563, 0.2452743, 0.8571872, 0.8705214],
};
const allScores = [
  'infoGain',
  'gainRatio',
  'symUncert',
  'chanceGain',
  'adjustedGain',
  'adjustedUncert',
  'missingGain',
  'cramersV',
];

const entryOf = async (x, y, options) =>
  (await rankFeatures({ x, y }, { target: 'y', binning: 'mdl', ...options })).features[0];
const tenEach = (first, second) => times(20, (i) => (i < 10 ? first : second));

describe('iris', () => {
  test.each(Object.keys(published))('has the published %s, in column order', async (score) => {
    const { features, target, rows } = await informationGain(irisRows(), {
      target: 'Species',
      score,
    });
    expect(features.map(({ importance }) => importance)).toEqual(
      published[score].map((value) => expect.closeTo(value, 6)),
    );
    expect(features.map(({ rank }) => rank)).toEqual([3, 4, 2, 1]);
    expect(rows).toBe(150);
    expect(target).toEqual({
      name: 'Species',
      classes: ['setosa', 'versicolor', 'virginica'],
      counts: [50, 50, 50],
      entropy: expect.closeTo(1.098612, 6),
    });
  });

  test('is ranked best first, with the published cuts, in a result that survives JSON', async () => {
    const ranking = await rankFeatures(irisRows(), textbook);
    expect(ranking.features.map(({ attribute, cuts }) => [attribute, cuts])).toEqual([
      ['Petal.Width', [0.8, 1.75]],
      ['Petal.Length', [2.45, 4.75]],
      ['Sepal.Length', [5.55, 6.15]],
      ['Sepal.Width', [2.95, 3.35]],
    ]);
    expect(JSON.parse(JSON.stringify(ranking))).toStrictEqual(ranking);
  });

  test.each([
    ['reversed', (rows) => rows.reverse()],
    ['shuffled', seeded(1).shuffled],
    [
      'with every cell a string',
      (rows) =>
        rows.map((row) =>
          Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, `${cell}`])),
        ),
    ],
  ])('%s gives the very same result', async (_, change) => {
    expect(await rankFeatures(change(irisRows()), textbook)).toEqual(
      await rankFeatures(irisRows(), textbook),
    );
  });

  test('with Species as 0, 1 and 2 gives the same scores', async () => {
    const coded = await rankFeatures(
      irisRows().map((row, i) => ({ ...row, Species: Math.floor(i / 50) })),
      textbook,
    );
    expect(coded.features).toEqual((await rankFeatures(irisRows(), textbook)).features);
    expect(coded.target.classes).toEqual(['0', '1', '2']);
  });

  test('with a missing value has it as a level of its own', async () => {
    const rows = irisRows();
    rows[0]['Sepal.Length'] = null;
    expect(byAttribute(await rankFeatures(rows, textbook))['Sepal.Length']).toMatchObject({
      cuts: [5.55, 6.15],
      levels: 4,
      missing: 1,
      infoGain: expect.closeTo(0.4536591, 6),
      gainRatio: expect.closeTo(0.4082616, 6),
      symUncert: expect.closeTo(0.4105866, 6),
    });
  });

  test('with some Species missing gives the scores of the other rows', async () => {
    const rows = irisRows().map((row, i) =>
      i % 7 ? row : { ...row, Species: [null, undefined, NaN][i % 3] },
    );
    const others = await rankFeatures(
      rows.filter((_, i) => i % 7),
      textbook,
    );
    expect(await rankFeatures(rows, textbook)).toEqual({ ...others, droppedRows: 22 });
  });

  test('with Sepal.Width as the target bins it', async () => {
    const ranking = await rankFeatures(irisRows(), { target: 'Sepal.Width', binning: 'mdl' });
    expect(ranking.target.cuts).toHaveLength(4);
    expect(ranking.target.classes[0]).toMatch(/^\(-Inf,2\.\d+\]$/);
    expect(byAttribute(ranking)['Petal.Length'].infoGain).toBeGreaterThan(0.3);
    expect(byAttribute(ranking)['Petal.Width'].infoGain).toBeGreaterThan(0.3);
  });

  test('in another unit scales the gains and leaves the ratios', async () => {
    const [nat] = (await rankFeatures(irisRows(), textbook)).features;
    const bits = await rankFeatures(irisRows(), { ...textbook, unit: 'bit' });
    expect(bits.target.entropy).toBeCloseTo(Math.log2(3), 12);
    expect(bits.features[0]).toMatchObject({
      importance: nat.adjustedGain / Math.LN2,
      infoGain: nat.infoGain / Math.LN2,
      gainRatio: nat.gainRatio,
      cramersV: nat.cramersV,
    });
  });

  test.each(allScores.filter((score) => score !== 'chanceGain'))(
    'can be sorted by %s',
    async (score) => {
      const { features } = await rankFeatures(irisRows(), { target: 'Species', score });
      expect(features.map((entry) => entry.importance)).toEqual(
        features.map((entry) => entry[score]).sort((a, b) => b - a),
      );
    },
  );
});

describe('awkward columns', () => {
  test('equal values are never split', async () => {
    expect(await entryOf([1, 1, 1, 1, 2, 2, 2, 2], [...'aaabbbbb'])).toMatchObject({
      cuts: [],
      infoGain: 0,
    });
  });

  test("'auto' gives such a column its quartiles, and 'none' a level a value", async () => {
    const [x, y] = [[1, 1, 1, 1, 2, 2, 2, 2], [...'aaabbbbb']];
    const auto = await entryOf(x, y, { binning: 'auto' });
    expect(auto).toMatchObject({ cuts: [1.5], infoGain: expect.closeTo(0.3803957, 6) });
    expect(auto.flags).toContain('no-cut');
    expect((await entryOf(x, y, { binning: 'none' })).infoGain).toBe(auto.infoGain);
  });

  test('gain can come from missing values alone', async () => {
    const entry = await entryOf(tenEach(null, 1), tenEach('a', 'b'));
    expect(entry).toMatchObject({
      infoGain: expect.closeTo(Math.LN2, 12),
      missingGain: expect.closeTo(Math.LN2, 12),
    });
  });

  test.each([
    [-Infinity, Infinity],
    [1, 1 + 2 ** -52],
    [1e308, 1.7e308],
  ])('one finite cut parts %p from %p', async (low, high) => {
    const { cuts, infoGain } = JSON.parse(
      JSON.stringify(await entryOf(tenEach(low, high), tenEach('a', 'b'))),
    );
    expect(cuts).toHaveLength(1);
    expect(Number.isFinite(cuts[0]) && low <= cuts[0] && cuts[0] < high).toBe(true);
    expect(infoGain).toBeCloseTo(Math.LN2, 12);
  });

  test.each([
    ['a constant', tenEach(3, 3)],
    ['zeros of both signs', tenEach(0, -0)],
    ['a constant label', tenEach('k', 'k')],
    ['nothing', tenEach(null, NaN)],
  ])('a column of %s scores 0', async (_, x) => {
    const entry = await entryOf(x, tenEach('a', 'b'), { binning: 'auto' });
    expect(allScores.map((score) => entry[score])).toEqual(allScores.map(() => 0));
    expect(entry.flags).toEqual(['constant', 'weak']);
  });

  test('a target of one class gives scores of 0 and a warning', async () => {
    const { features, warnings } = await rankFeatures(
      { x: tenEach(1, 2), y: tenEach('a', 'a') },
      { target: 'y' },
    );
    expect(allScores.map((score) => features[0][score])).toEqual(allScores.map(() => 0));
    expect(warnings).toMatchObject([{ code: 'one-class', column: 'y' }]);
  });

  test('booleans score as their spelling does', async () => {
    const y = [...'aaaaaaaabbabbbbbbbbb'];
    expect(await entryOf(tenEach(true, false), y)).toEqual(
      await entryOf(tenEach('true', 'false'), y),
    );
  });

  test('2,000 classes give finite scores', async () => {
    const y = times(20_000, (i) => `class ${i % 2000}`);
    const entry = await entryOf(
      times(20_000, (i) => i % 2000),
      y,
      { binning: 'auto' },
    );
    expect(allScores.every((score) => Number.isFinite(entry[score]))).toBe(true);
    expect(entry.infoGain).toBeGreaterThan(1);
  });

  test('dates are cut like numbers', async () => {
    const entry = await entryOf(
      tenEach(new Date('2024-01-01'), new Date('2024-01-03')),
      tenEach('a', 'b'),
    );
    expect(entry).toMatchObject({ kind: 'date', cuts: [Date.parse('2024-01-02')] });
  });

  test('tied columns keep their order', async () => {
    const x = tenEach(1, 2);
    expect(attributesOf(await rankFeatures({ b: x, y: x, a: x, c: x }, { target: 'y' }))).toEqual([
      'b',
      'a',
      'c',
    ]);
  });
});

describe('a numeric target', () => {
  const targetOf = (y, options) =>
    rankFeatures({ x: y.map((_, i) => i % 3), y }, { target: 'y', ...options });

  test.each([
    ['5 distinct values', times(50, (i) => (i % 5) / 3), 5],
    ['10 whole numbers', times(50, (i) => (i % 10) * 7), 10],
    ['a run from 0 with 20 rows a value', times(600, (i) => i % 30), 30],
    ['a long run from 1', times(6000, (i) => 1 + (i % 300)), 300],
  ])('of %s is classes', async (_, y, count) => {
    const { target, warnings } = await targetOf(y);
    expect([target.classes.length, target.cuts, warnings]).toEqual([count, undefined, []]);
  });

  test.each([
    ['6 fractions', times(60, (i) => (i % 6) / 7), false],
    ['a run with too few rows', times(599, (i) => i % 30), true],
    ['a run from 2', times(600, (i) => 2 + (i % 30)), true],
    ['101 whole numbers', times(202, (i) => i % 101), false],
  ])('of %s is binned', async (_, y, warns) => {
    const { target, warnings } = await targetOf(y);
    expect(target.cuts.length).toBeGreaterThanOrEqual(4);
    expect(warnings.map(({ message }) => message)).toEqual(
      warns ? [expect.stringContaining('types')] : [],
    );
  });

  test('follows `types` and `targetBins`', async () => {
    expect(
      (
        await targetOf(
          times(120, (i) => i % 30),
          { types: { y: 'categorical' } },
        )
      ).target.classes,
    ).toHaveLength(30);
    expect(
      (
        await targetOf(
          times(40, (i) => i % 4),
          { targetBins: 2 },
        )
      ).target.cuts,
    ).toEqual([1.5]);
  });
});

describe('entropies of vectors', () => {
  const x = [1.5, 1.5, 2.5, 2.5, null, null, 0, -0];
  const y = [...'aaabbbbb'];

  test('treat each distinct value, and missing, as a level', async () => {
    expect(await entropy(x, { unit: 'bit' })).toBeCloseTo(2, 12);
    expect(await entropy(['1', '1.0', 'a', 'A'], { unit: 'bit' })).toBeCloseTo(2, 12);
    expect(await entropy(Uint8Array.of(...times(10, (i) => i)), { unit: 'hartley' })).toBeCloseTo(
      1,
      12,
    );
    expect(await jointEntropy(x, y, { unit: 'bit' })).toBeCloseTo(2.25, 12);
    expect(await conditionalEntropy(y, x, { unit: 'bit' })).toBeCloseTo(0.25, 12);
  });

  test('give the gain of a column that is not binned', async () => {
    const { Species, 'Petal.Width': width } = columnsOf(irisRows());
    expect(await mutualInformation(width, Species)).toBeCloseTo(
      (await entryOf(width, Species, { binning: 'none' })).infoGain,
      12,
    );
  });
});

test.each([5, 200, 300, 3000])(
  "`binning: 'none'` gives each of about %i numbers a level",
  async (count) => {
    const random = seeded(count);
    const pool = [-Infinity, -0, 0, NaN, Infinity, ...times(count, random.normal)];
    const x = times(4000, () => random.pick(pool));
    const y = x.map((value) => Number(value + random.normal() > 0));
    const labels = x.map((value) => (Number.isNaN(value) ? null : `v${value}`));
    const { features } = await rankFeatures(
      { labels, x },
      { target: y, binning: 'none', groups: false, types: { labels: 'categorical' } },
    );
    const entry = byAttribute({ features }).x;
    expect(entry.infoGain).toBeCloseTo(plain.infoGain(labels, y), 10);
    expect(entry).toMatchObject({ levels: new Set(labels).size, duplicateOf: 'labels' });
  },
);
