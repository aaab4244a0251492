import { csvFormat, csvParse } from 'd3-dsv';
import { FeatureSelector, loadTable, selectFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { attributesOf, describeWithReference, irisRows, reference } from '../support/tables.js';

const normals = (random, rows, columns) =>
  Object.fromEntries(
    times(columns, (i) => [`x${i}`, Float64Array.from({ length: rows }, random.normal)]),
  );
const coin = (random, logOdds) => (random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 1 : 0);
const picksOf = async (data, options) => attributesOf(await selectFeatures(data, options));
const explainedBy = ({ features }) => features.at(-1).explained;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** x0, x1 and x2 matter, x3 and x4 are copies of x0, and five columns are noise. */
function threeReal(seed, { rows = 1000, numeric = false } = {}) {
  const random = seeded(seed);
  const data = normals(random, rows, 10);
  data.x3 = data.x0.slice();
  data.x4 = data.x0.map((x) => 32 + 1.8 * x);
  const signal = times(rows, (i) => 2 * data.x0[i] + 1.5 * data.x1[i] + data.x2[i]);
  const target = signal.map((x) => (numeric ? x + random.normal() : coin(random, x)));
  return { data, target };
}

describe('it stops by itself', () => {
  test.each([false, true])('at three real columns (numeric: %s)', async (numeric) => {
    let exact = 0;
    for (let seed = 1; seed <= 10; seed++) {
      const { data, target } = threeReal(seed, { numeric });
      const picks = await picksOf(data, { target });
      expect(picks.slice(0, 3)).toEqual(['x0', 'x1', 'x2']);
      exact += picks.length === 3;
    }
    expect(exact).toBeGreaterThanOrEqual(9);
  });

  test('before a noisy copy', async () => {
    const { data, target } = threeReal(1);
    const random = seeded(99);
    data.x3 = data.x0.map((x) => x + 0.3 * random.normal());
    expect(await picksOf(data, { target })).toEqual(['x0', 'x1', 'x2']);
  });

  test('only after the real columns that few rows cannot show to be spare', async () => {
    const random = seeded(10);
    const data = normals(random, 1000, 20);
    const target = times(1000, () => random.below(2));
    // Each of the ten adds something, and the last ones too little to be sure of.
    const real = times(10, (i) => `x${i}`);
    for (const [place, name] of real.entries())
      data[name] = data[name].map((x, i) => x + target[i] * (place < 3 ? 1.5 : 0.35));
    const picks = await picksOf(data, { target });
    expect(picks.filter((name) => real.includes(name)).length).toBeGreaterThanOrEqual(9);
    expect(picks.filter((name) => !real.includes(name))).toEqual([]);
  });

  test.each([
    ['a rating', 300, 20, (random) => 1 + random.below(5)],
    ['two classes', 200, 20, (random) => random.below(2)],
    ['a wide table', 60, 1000, (random) => random.below(2)],
    ['a rare class', 1000, 50, (random) => Number(random.uniform() < 0.02)],
    ['six classes', 300, 50, (random) => random.below(6)],
    ['a heavy tail', 300, 50, (random) => Math.exp(2 * random.normal())],
  ])('with nothing on noise: %s', async (_, rows, columns, draw) => {
    let empty = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const random = seeded(seed);
      const data = { ...normals(random, rows, columns) };
      data.label = times(rows, () => `v${random.below(rows / 5)}`);
      const found = await selectFeatures(data, { target: times(rows, () => draw(random)) });
      if (found.features.length > 0) continue;
      expect(found.warnings).toContainEqual(expect.objectContaining({ code: 'few-features' }));
      empty++;
    }
    expect(empty).toBeGreaterThanOrEqual(18);
  });

  test('or at `k`, with the same first picks', async () => {
    const { data, target } = threeReal(1);
    const two = await selectFeatures(data, { target, k: 2 });
    expect([attributesOf(two), two.warnings]).toEqual([['x0', 'x1'], []]);
    expect((await selectFeatures(data, { target, k: 5 })).warnings).toMatchObject([
      { code: 'few-features', message: expect.stringMatching(/^Only 3 features .* luck/) },
    ]);
  });

  test.each([
    ['one row', { a: [1], y: ['p'] }],
    ['one class', { a: [1, 2, 3, 5], y: [...'pppp'] }],
    ['constant columns', { a: [1, 1, 1, 1], b: [null, null, null, null], y: [...'pqpq'] }],
    ['two rows', { a: [1.5, 2], y: [...'pq'] }],
  ])('with nothing from %s', async (_, data) => {
    expect(await picksOf(data, { target: 'y' })).toEqual([]);
  });
});

describe('it finds', () => {
  test.each([30, 1000])('an XOR among %i columns', async (columns) => {
    const data = normals(seeded(1), 600, columns);
    const target = times(600, (i) => data.x3[i] > 0 !== data.x7[i] > 0);
    const found = await selectFeatures(data, { target });
    expect(attributesOf(found)).toEqual(['x3', 'x7']);
    expect(found.features[0].explained).toBeLessThan(0.05);
    expect(found.features[1].explained).toBeGreaterThan(0.75);
    expect(await picksOf(data, { target, k: 1 })).toEqual([]);
  });

  test('an XOR of labels, beside a main effect', async () => {
    const random = seeded(2);
    const data = normals(random, 1500, 10);
    for (const name of ['a', 'b', 'c']) data[name] = times(1500, () => random.pick([...'pqrs']));
    const target = times(1500, (i) =>
      coin(random, 2 * data.x0[i] + (data.a[i] < 'r' === data.b[i] < 'r' ? 2 : -2)),
    );
    expect(await picksOf(data, { target })).toEqual(['x0', 'a', 'b']);
  });

  test('a column that is weak alone, for what it adds', async () => {
    const random = seeded(3);
    const data = normals(random, 1000, 300);
    const target = times(1000, (i) => data.x0[i] * (1 + data.x200[i]) + random.normal());
    expect(await picksOf(data, { target })).toEqual(['x0', 'x200']);
  });

  test.each([
    ['text', (shop) => `shop ${shop}`],
    ['whole numbers', (shop) => shop],
  ])('a real label of 500 levels, as %s, and not a random one', async (_, write) => {
    const random = seeded(4);
    const rates = times(500, () => random.pick([0.1, 0.5]));
    const shops = times(10_000, () => random.below(500));
    const data = { other: shops.map(() => write(random.below(500))), shop: shops.map(write) };
    const target = shops.map((shop) => random.uniform() < rates[shop]);
    const found = await selectFeatures(data, { target });
    expect(attributesOf(found)).toEqual(['shop']);
    // Knowing the rates gives 0.102, and each has to be learnt from 13 rows.
    expect(found.features[0].importance).toBeGreaterThan(0.06);
    expect(found.features[0].importance).toBeLessThan(0.11);
  });

  test('an effect of being missing, and one of the hour', async () => {
    const random = seeded(5);
    const data = normals(random, 2000, 5);
    data.x1 = data.x1.map((x) => (random.uniform() < 0.3 ? NaN : x));
    data.time = times(2000, () => new Date(1.6e12 + random.uniform() * 3e10));
    const target = data.time.map((time, i) =>
      coin(random, (Number.isNaN(data.x1[i]) ? 3 : 0) + (time.getUTCHours() >= 20 ? 2 : 0) - 1),
    );
    expect(await picksOf(data, { target })).toEqual(['x1', 'time']);
  });

  describe('against seven whole numbers', () => {
    const rated = (seed, codes) => {
      const random = seeded(seed);
      const data = normals(random, 600, 30);
      const target = times(600, (i) => {
        const small = data.x1[i] + data.x2[i] + data.x3[i];
        const liking = 3 + 1.2 * data.x0[i] + 0.3 * small + 1.5 * random.normal();
        return codes[Math.min(Math.max(Math.round(liking), 0), 6)];
      });
      return selectFeatures(data, { target });
    };

    test('the small effects on a rating, and their share of its entropy', async () => {
      const found = await Promise.all(times(6, (seed) => rated(seed + 1, [1, 2, 3, 4, 5, 6, 7])));
      const real = found.flatMap(attributesOf).filter((name) => /^x[0-3]$/.test(name));
      // Of 24. Class by class, about half are found.
      expect(real.length).toBeGreaterThanOrEqual(18);
      // The truth is 0.13, and R² is 0.41.
      expect(mean(found.map(explainedBy))).toBeGreaterThan(0.08);
      expect(mean(found.map(explainedBy))).toBeLessThan(0.14);
      for (const result of found) {
        const gain = result.features.reduce((sum, { importance }) => sum + importance, 0);
        expect(gain / result.target.entropy).toBeCloseTo(explainedBy(result), 9);
      }
    });

    test('what tells apart codes that are in no order', async () => {
      const found = await rated(1, [4, 7, 1, 5, 2, 6, 3]);
      expect(found.features[0].attribute).toBe('x0');
    });
  });

  test('what tells 200 classes apart', async () => {
    const data = normals(seeded(6), 4000, 4);
    const target = times(4000, (i) => `c${i % 200}`);
    data.x2 = data.x2.map((x, i) => (i % 200) + x / 10);
    expect(await picksOf(data, { target })).toEqual(['x2']);
  });

  test('a rare class in a sample of a tall table, and gives the gain of the whole table', async () => {
    const random = seeded(7);
    const data = normals(random, 200_000, 3);
    const target = Array.from(data.x1, (x) => coin(random, 2 * x - 8.5));
    const found = await selectFeatures(data, { target });
    expect(attributesOf(found)).toEqual(['x1']);
    expect(found).toMatchObject({ rows: 200_000, warnings: [{ code: 'sampled-rows' }] });
    expect(found.sampledRows).toBeLessThan(25_000);
    const [{ importance, adjustedGain }] = found.features;
    expect(importance / adjustedGain).toBeGreaterThan(0.85);
    expect(importance / adjustedGain).toBeLessThan(1.1);
  });
});

describe('rows in groups', () => {
  const random = seeded(8);
  const customers = times(300, (id) => {
    const [real, ...noise] = times(9, random.normal);
    return { id: `c${id}`, real, ...noise, y: coin(random, 2 * real) };
  });
  const rows = customers.flatMap((customer) => times(20, () => customer));

  test.each([{ groups: 'id' }, {}])('are held out whole, with %j', async (options) => {
    const found = await selectFeatures(rows, { target: 'y', ...options });
    expect(attributesOf(found)).toEqual(['real']);
    // The truth is 0.33, and learning the customers by heart would give 1.
    expect(explainedBy(found)).toBeGreaterThan(0.15);
    expect(explainedBy(found)).toBeLessThan(0.42);
  });
});

describe('`explained`', () => {
  test('is R² for a number, and adds up from `importance`', async () => {
    const { data, target } = threeReal(1, { rows: 5000, numeric: true });
    const { features } = await selectFeatures(data, { target });
    let gain = 0;
    for (const [place, variance] of [4, 6.25, 7.25].entries()) {
      expect(Math.abs(features[place].explained - variance / 8.25)).toBeLessThan(0.035);
      gain += features[place].importance;
      expect(1 - Math.exp(-2 * gain)).toBeCloseTo(features[place].explained, 9);
    }
  });

  test('is a share of the entropy for classes, in any unit', async () => {
    const found = await selectFeatures(irisRows(), { target: 'Species', unit: 'bit' });
    let gain = 0;
    for (const { importance, explained } of found.features) {
      expect(importance).toBeGreaterThan(0);
      expect((gain += importance) / Math.log2(3)).toBeCloseTo(explained, 9);
    }
    expect(explainedBy(found)).toBeGreaterThan(0.75);
  });

  test('does not flatter the best of many equal columns', async () => {
    const errors = [];
    for (let seed = 1; seed <= 3; seed++) {
      const random = seeded(seed);
      const target = times(300, random.normal);
      const data = normals(random, 300, 1000);
      for (const column of Object.values(data))
        column.forEach((_, i) => (column[i] += target[i] / 4));
      const found = await selectFeatures(data, { target, k: 8 });
      // No model of any 8 of these columns can do better than a third.
      expect(found.features).toHaveLength(8);
      errors.push(explainedBy(found) - 1 / 3);
    }
    expect(mean(errors)).toBeLessThan(0);
    expect(mean(errors)).toBeGreaterThan(-0.2);
  });
});

describe.each(['forward', 'mrmr', 'jmi', 'cmim'])('`given`, by %s', (method) => {
  const { data, target } = threeReal(1);

  test('goes on as if those had been picked', async () => {
    const all = await selectFeatures(data, { target, method, k: 3 });
    const rest = await selectFeatures(data, { target, method, k: 2, given: ['x0'] });
    expect(attributesOf(rest)).toEqual(['x1', 'x2']);
    for (const [place, { importance, rank }] of rest.features.entries()) {
      expect(rank).toBe(place + 1);
      expect(importance).toBeCloseTo(
        all.features[place + 1].importance,
        method === 'forward' ? 1 : 12,
      );
    }
  });

  test('rules out its copies, and need not be among `features`', async () => {
    const options = { target, method, given: ['x4'], features: ['x0', 'x1', 'x3'] };
    expect(await picksOf(data, options)).toEqual(['x1']);
  });

  test('may be every column, or one that says nothing', async () => {
    expect(await picksOf(data, { target, method, given: Object.keys(data) })).toEqual([]);
    const empty = { ...data, gaps: target.map(() => null), same: target.map(() => 'a') };
    expect(await picksOf(empty, { target, method, given: ['gaps', 'same'], k: 1 })).toEqual(['x0']);
  });
});

describe('the result is the same', () => {
  const random = seeded(9);
  const count = () => (random.uniform() < 0.7 ? 0 : random.below(40) - 5);
  const matrix = times(400, () => times(12, count));
  const target = matrix.map(([a, b, c]) => coin(random, (a - b + c) / 4) + Number(c > 20));
  const rows = matrix.map((cells, i) => ({
    ...Object.fromEntries(cells.map((cell, column) => [`x${column}`, cell])),
    y: target[i],
  }));
  const entriesOf = async (data, options) => (await selectFeatures(data, options)).features;

  test('in every form of data, and on any threads', async () => {
    const types = { x3: 'categorical' };
    const expected = await entriesOf(rows, { target: 'y', types, threads: 1 });
    expect(expected.length).toBeGreaterThan(2);
    const table = await loadTable(rows);
    for (const data of [rows, table, new Blob([csvFormat(rows)])])
      expect(await entriesOf(data, { target: 'y', types, threads: 3 })).toEqual(expected);
    table.dispose();
    for (const data of [matrix, toSparse(matrix, 'csr'), toSparse(matrix, 'csc')])
      expect(await entriesOf(data, { target, types })).toEqual(expected);
  });

  test.each(['y', 'x1'])('in any order of the rows, against %s', async (name) => {
    const labelled = rows.map((row) => ({ ...row, x0: `v${row.x0}`, x1: row.x1 + row.x0 / 3 }));
    const expected = await entriesOf(labelled, { target: name });
    expect(expected.length).toBeGreaterThan(1);
    expect(await entriesOf(random.shuffled(labelled), { target: name })).toEqual(expected);
  });

  test('for the same seed alone', async () => {
    const expected = await entriesOf(rows, { target: 'y' });
    expect(await entriesOf(rows, { target: 'y', method: 'forward', seed: 1 })).toEqual(expected);
    expect(await entriesOf(rows, { target: 'y', seed: 2 })).not.toEqual(expected);
  });
});

test.each(['forward', 'mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'])(
  '%s picks the earliest of equal columns, and no other',
  async (method) => {
    const { data, target } = threeReal(1);
    const picks = await picksOf(data, { target, method });
    expect(picks.filter((name) => ['x0', 'x3', 'x4'].includes(name))).toEqual(['x0']);
  },
);

test('it is the default of a FeatureSelector', async () => {
  const { data, target } = threeReal(1);
  const selector = await new FeatureSelector().fit(data, target);
  expect(selector.selected).toEqual(['x0', 'x1', 'x2']);
  expect(selector.features).toEqual((await selectFeatures(data, { target })).features);
  expect(selector.warnings).toEqual([]);
});

describeWithReference('churn', () => {
  test('it takes one of each pair of minutes and charges, and no noise', async () => {
    const picks = await picksOf(csvParse(reference('churn').text), { target: 'churn' });
    for (const time of ['day', 'eve', 'intl'])
      expect(
        picks.filter((name) => new RegExp(`${time}_(minutes|charge)`).test(name)),
      ).toHaveLength(1);
    expect(picks).toContain('total_intl_calls');
    expect(picks).not.toContain('account_length');
    expect(picks).not.toContain('state');
  });
});
