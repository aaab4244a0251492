import { readFileSync } from 'node:fs';
import { applyDiscretizer, describeFeature, discretize, rankFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { failureOf, irisRows } from '../support/tables.js';

const optimal = (x, y, options) =>
  discretize({ x, y }, { target: 'y', method: 'optimal', ...options });
const columnOf = async (...given) => (await optimal(...given)).model.columns[0];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers) => sum(numbers) / numbers.length;
const saved = (model) => JSON.parse(JSON.stringify(model));

function groupsBy(keys, values) {
  const groups = new Map();
  keys.forEach((key, row) => groups.set(key, [...(groups.get(key) ?? []), values[row]]));
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

/** The rows times the entropy that is left in some bins of classes. */
const costOf = (bins) =>
  sum(
    bins.flatMap((bin) =>
      groupsBy(bin, bin).map(({ length }) => length * Math.log(bin.length / length)),
    ),
  );

function follows(bins, monotone) {
  const steps = bins.slice(1).map((bin, i) => mean(bin) - mean(bins[i]));
  const [rises, falls] = [
    steps.every((step) => step >= -1e-12),
    steps.every((step) => step <= 1e-12),
  ];
  return { false: true, true: rises || falls, rising: rises, falling: falls }[monotone];
}

/** Every way to join neighbours. */
const joinings = ([first, ...rest]) =>
  rest.length === 0
    ? [[first]]
    : joinings(rest).flatMap(([next, ...others]) => [
        [first, next, ...others],
        [[...first, ...next], ...others],
      ]);

describe('the bins gain as much as the best that brute force finds', () => {
  test.each([false, true, 'rising', 'falling'])(
    'in numbers, with monotone: %s',
    async (monotone) => {
      for (let seed = 0; seed < 60; seed++) {
        const random = seeded(seed);
        const [rows, classes] = [10 + random.below(80), 2 + (seed % 3)];
        const limits = {
          maxBins: 1 + random.below(6),
          minShare: random.pick([0, 0.05, 0.1, 0.3]),
          monotone,
        };
        const x = times(rows, () => random.below(10) - 3);
        const y = x.map((value, row) =>
          row < classes ? row : (random.below(2) * value ** 2 + random.below(2)) % classes,
        );
        const isAllowed = (bins) =>
          bins.length <= limits.maxBins &&
          bins.every(({ length }) => length >= limits.minShare * rows - 1e-9) &&
          follows(bins, monotone);

        const found = groupsBy(
          (await optimal(x, y, { ...limits, as: 'index', ...(classes === 2 && { positive: 1 }) }))
            .data.x,
          y,
        );
        expect(isAllowed(found)).toBe(true);
        expect(costOf(found)).toBeCloseTo(
          Math.min(...joinings(groupsBy(x, y)).filter(isAllowed).map(costOf)),
          9,
        );
      }
    },
  );

  test('in labels, however they are grouped', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = seeded(seed);
      const rates = times(6, random.uniform);
      const codes = times(90, () => random.below(6));
      const y = codes.map((code) => (random.uniform() < rates[code] ? 1 : 0));
      const { data } = await optimal(
        codes.map((code) => 'abcdef'[code]),
        y,
        { maxBins: 3, minShare: 0, as: 'index' },
      );
      const costs = times(3 ** 6, (way) =>
        costOf(
          groupsBy(
            codes.map((code) => Math.floor(way / 3 ** code) % 3),
            y,
          ),
        ),
      );
      expect(costOf(groupsBy(data.x, y))).toBeCloseTo(Math.min(...costs), 9);
    }
  });
});

describe('optimal cuts', () => {
  const random = seeded(1);
  const x = times(20_000, random.uniform);

  test('find a step between two percentiles, and add no cut that gains nothing', async () => {
    expect(
      (
        await columnOf(
          x,
          x.map((value) => value > 0.4237),
        )
      ).cuts,
    ).toEqual([expect.closeTo(0.4237, 3)]);
  });

  test('make the mean of a numeric target monotone, and not only its ranks', async () => {
    const y = x.map(
      (value, row) => value + random.normal() + (value < 0.2 && row % 100 === 0 ? 500 : 0),
    );
    const { cuts } = await columnOf(x, y, { monotone: { x: 'rising' } });
    const means = (await describeFeature({ x, y }, { target: 'y', feature: 'x', cuts })).bins.map(
      (bin) => bin.mean,
    );
    expect(means).toEqual(means.toSorted((a, b) => a - b));
    expect((await columnOf(x, y)).cuts).not.toEqual(cuts);
  });

  test('do not depend on the order of the rows or the form of the data', async () => {
    const rows = times(3000, () => [
      random.below(3) ? 0 : random.normal(),
      random.below(100),
      random.below(2),
    ]);
    const options = {
      target: 'x2',
      method: 'optimal',
      types: { x1: 'categorical' },
      special: { x0: [0] },
    };
    const { model } = await discretize(rows, options);
    expect((await discretize(random.shuffled(rows), options)).model).toEqual(model);
    expect((await discretize(toSparse(rows, 'csr'), options)).model).toEqual(model);
  });
});

describe('a scorecard', () => {
  // The rows of a value, and how many of them are bad.
  const table = [
    [1, 40, 20],
    [2, 40, 4],
    [-999, 10, 0],
    [null, 10, 6],
  ];
  const x = table.flatMap(([value, rows]) => times(rows, () => value));
  const y = table.flatMap(([, rows, bad]) => times(rows, (row) => (row < bad ? 'bad' : 'good')));
  const woe = (good, bad) => Math.log(good / 70 / (bad / 30));
  const near = (number) => expect.closeTo(number, 12);

  test('has counts, weights of evidence and the information value', async () => {
    const { model } = await optimal([...x, 1], [...y, null], { special: { x: [-999] } });
    const weights = [woe(20, 20), woe(36, 4), woe(10 + 7 / 6, 0.5), woe(4, 6)];
    expect(model).toMatchObject({ version: 2, positive: 'bad' });
    expect(model.columns[0]).toMatchObject({
      cuts: [1.5],
      special: [-999],
      labels: ['(-Inf,1.5]', '(1.5, Inf]', '-999'],
      counts: [40, 40, 10],
      positives: [20, 4, 0],
      woe: weights.slice(0, 3).map(near),
      missing: { index: 3, label: null, count: 10, positives: 6, woe: near(weights[3]) },
      informationValue: near(
        sum(table.map(([, rows, bad], bin) => ((rows - bad) / 70 - bad / 30) * weights[bin])),
      ),
    });
    expect(saved(model)).toStrictEqual(model);
  });

  test('is applied as labels, indices or weights', async () => {
    const { model } = await optimal(x, y, { special: { x: [-999, -1] } });
    const [column] = model.columns;
    const apply = async (as) =>
      (await applyDiscretizer({ x: [1.5, '7', -999, -1, -998, NaN] }, saved(model), { as })).data.x;
    expect(await apply()).toEqual(['(-Inf,1.5]', '(1.5, Inf]', '-999', '-1', '(-Inf,1.5]', null]);
    expect(await apply('index')).toEqual([0, 1, 2, 3, 0, 4]);
    expect(await apply('woe')).toEqual([
      ...column.woe.slice(0, 3),
      0,
      column.woe[0],
      column.missing.woe,
    ]);
  });

  test('that was saved in version 2 opens', async () => {
    const model = JSON.parse(
      readFileSync(new URL('../fixtures/scorecard-v2.json', import.meta.url), 'utf8'),
    );
    const rows = {
      months: [3, -999, null],
      purpose: ['car', 'boat', 'home'],
      signed: ['2024-06-01', '2024-06-03', null],
    };
    expect((await applyDiscretizer(rows, model, { as: 'woe' })).data).toEqual({
      months: [-0.847, 2.269, -1.253],
      purpose: [0.442, 0, 0.442],
      signed: [-0.847, 0.539, 0],
    });
  });

  test('comes of any method that is given a target', async () => {
    for (const options of [
      {},
      { cuts: [1.5] },
      { method: 'equalWidth', bins: 2 },
      { method: 'equalFrequency', bins: 2 },
    ]) {
      const { model } = await discretize(
        { x, y },
        { target: 'y', special: { x: [-999] }, ...options },
      );
      expect(model.columns[0]).toMatchObject({
        cuts: [1.5],
        counts: [40, 40, 10],
        positives: [20, 4, 0],
      });
    }
  });

  test('gives a small bin without the rare class a weight on the safe side', async () => {
    const { model } = await discretize(
      { x: times(1000, (i) => i), y: times(1000, (i) => i > 989) },
      { target: 'y', cuts: [2.5] },
    );
    expect(model.columns[0].woe[0]).toBeGreaterThan(0);
  });
});

describe('labels', () => {
  const rates = { a: 1, b: 8, c: 1, d: 8, refused: 5 };
  const x = Object.keys(rates).flatMap((label) => times(20, () => label));
  const y = x.map((label, row) => (row % 20 < rates[label] ? 1 : 0));

  test('are merged by their rate, apart from special ones, and an unseen one says nothing', async () => {
    const { model } = await optimal(x, y, { special: { x: ['refused'] } });
    expect(model.columns[0]).toMatchObject({
      kind: 'categorical',
      values: [['a', 'c'], ['b', 'd'], ['refused']],
      counts: [40, 40, 20],
      unseen: { index: 4, label: '(unseen)', woe: 0 },
    });
    const { data } = await applyDiscretizer({ x: [' c', 'refused', 'new', '', 12] }, saved(model));
    expect(data.x).toEqual(['a, c', 'refused', '(unseen)', null, '(unseen)']);
  });

  test('that are rare stay together, so that names seem to say nothing', async () => {
    const { model } = await optimal(
      y.map((_, row) => `name ${row}`),
      y,
    );
    expect(model.columns[0]).toMatchObject({
      labels: ['(rare)'],
      informationValue: 0,
      unseen: { index: 0 },
    });
    expect(
      (await applyDiscretizer({ x: ['name 1', 'new'] }, saved(model), { as: 'index' })).data.x,
    ).toEqual([0, 0]);
  });

  test('are merged when they are hundreds, and against several classes', async () => {
    const shops = times(9000, (row) => row % 300);
    const { labels, informationValue, counts } = await columnOf(
      shops.map((shop) => `shop ${shop}`),
      shops.map((shop) => 'pqr'[shop % 3]),
    );
    expect([labels.length > 1, labels.length <= 6, sum(counts), informationValue]).toEqual([
      true,
      true,
      9000,
      undefined,
    ]);
    const two = await columnOf(
      shops.map((shop) => `shop ${shop}`),
      shops.map((shop) => shop % 3 === 0),
    );
    expect(two).toMatchObject({ counts: [6000, 3000], positives: [0, 3000] });
  });
});

describe("method: 'auto'", () => {
  const random = seeded(5);
  const shopEffects = times(100, random.normal);
  const rows = times(6000, (row) => {
    const [shop, age, plan] = [
      random.below(100),
      random.normal(),
      random.pick(['basic', 'plus', null]),
    ];
    const when = new Date(Date.UTC(2024, 0, 1) + random.below(90 * 86_400_000));
    const isOut =
      shopEffects[shop] + age + (when.getUTCHours() >= 20 ? 2 : 0) + random.normal() > 1;
    const refund = isOut && row % 2 ? `R-${row}` : null;
    return {
      name: `person ${row}`,
      shop,
      age,
      noise: random.normal(),
      plan,
      when,
      refund,
      y: isOut,
    };
  });

  test('has the bins that the ranking scored, and applies them to a row alone', async () => {
    const { features } = await rankFeatures(rows, { target: 'y' });
    const { model, data } = await discretize(rows, { target: 'y', method: 'auto' });
    expect(model.columns.map(({ name, readAs }) => [name, readAs])).toEqual([
      ['shop', 'codes'],
      ['age', undefined],
      ['noise', undefined],
      ['plan', undefined],
      ['when', 'hour'],
      ['refund', 'presence'],
    ]);
    const again = await rankFeatures(data, { target: 'y', binning: 'none', groups: false });
    for (const { name, cuts } of model.columns) {
      const [before, after] = [features, again.features].map((list) =>
        list.find(({ attribute }) => attribute === name),
      );
      expect([cuts, after.levels, after.infoGain]).toEqual([
        before.cuts ?? [],
        before.levels,
        expect.closeTo(before.infoGain, 12),
      ]);
    }
    for (let row = 0; row < 20; row++) {
      const alone = await applyDiscretizer([rows[row]], saved(model));
      for (const name of alone.names) expect(alone.data[name]).toEqual([data[name][row]]);
    }
  });

  test('cuts by the groups, as the ranking does', async () => {
    const customers = times(200, (id) => ({
      id: `c${id}`,
      noise: random.normal(),
      y: random.below(2),
    }));
    const repeated = customers.flatMap((customer) => times(30, () => customer));
    const cutsOf = async (groups) =>
      (await discretize(repeated, { target: 'y', method: 'auto', groups })).model.columns.find(
        ({ name }) => name === 'noise',
      ).cuts;
    const { cuts } = (await rankFeatures(repeated, { target: 'y', groups: 'id' })).features[0];
    expect([await cutsOf('id'), await cutsOf(undefined)]).toEqual([cuts, cuts]);
    expect((await cutsOf(false)).length).toBeGreaterThan(cuts.length);
  });
});

test.each([
  [{ maxBins: 3 }, /`maxBins` needs `method: 'optimal'`/],
  [{ method: 'optimal', minShare: 5 }, /`minShare` must be/],
  [{ method: 'optimal', monotone: true }, /`positive`/],
  [{ method: 'optimal', monotone: { Petal: true } }, /no column "Petal"/],
  [{ method: 'optimal', special: { 'Petal.Width': ['none'] } }, /needs distinct numbers/],
  [{ method: 'auto', special: {} }, /`special` needs/],
  [{ target: 'Petal.Width', special: { Species: ['setosa'] } }, /gets no bins/],
  [{ as: 'woe' }, /no weights of evidence/],
])('%j is refused', async (options, message) => {
  expect(
    (await failureOf(discretize(irisRows(), { target: 'Species', ...options }))).message,
  ).toMatch(message);
});

test.each([
  [{ special: [1, 1] }, /`special`/],
  [{ woe: [1, 2] }, /`woe`/],
  [{ missing: { index: 'last', label: null } }, /`missing`/],
  [{ values: [['a']] }, /`values` need/],
  [{ kind: 'categorical', values: [['a'], ['a']] }, /none in two/],
  [{ readAs: 'year', values: [[1]] }, /`readAs`/],
])('a model with %j is refused', async (fields, message) => {
  const model = { version: 2, columns: [{ name: 'x', cuts: [], labels: ['all'], ...fields }] };
  expect(await failureOf(applyDiscretizer({ x: [1] }, model))).toMatchObject({
    code: 'invalid-model',
    message: expect.stringMatching(message),
  });
});
