import { describeFeature, loadTable, rankFeatures, selectFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { byAttribute, failureOf, irisRows } from '../support/tables.js';

const describeX = (x, y, options) =>
  describeFeature({ x, y }, { target: 'y', feature: 'x', ...options });

describe('direction', () => {
  const shapes = {
    rising: (x) => x,
    falling: (x) => 1 - x * x,
    peak: (x) => 4 * x * (1 - x),
    dip: (x) => Math.abs(2 * x - 1),
    mixed: (x) => (1 + Math.sin(4 * Math.PI * x)) / 2,
  };
  const outcomes = {
    classes: (level, random) => (random.uniform() < 0.05 + 0.5 * level ? 'bad' : 'good'),
    numbers: (level, random) => 2 * level + random.normal(),
  };
  const directionOf = async (shape, outcome, rows, seed, options) => {
    const random = seeded(seed);
    const x = times(rows, random.uniform);
    const y = x.map((value) => outcome(shape(value), random));
    return (await rankFeatures({ x, y }, { target: 'y', ...options })).features[0].direction;
  };

  test.each(
    Object.keys(shapes).flatMap((name) => Object.keys(outcomes).map((kind) => [name, kind])),
  )('is %s for that shape, against %s', async (name, kind) => {
    for (const seed of [1, 2, 3])
      expect(await directionOf(shapes[name], outcomes[kind], 5000, seed)).toBe(name);
  });

  test('of a modest trend is not turned by the luck of its bins', async () => {
    const found = await Promise.all(
      times(100, (seed) => directionOf((x) => 0.5 * x, outcomes.classes, 400, seed)),
    );
    expect(found.filter((direction) => direction === 'rising').length).toBeGreaterThanOrEqual(92);
    expect(found).not.toContain('falling');
  });

  test('is about the rarer class, or the one that is named', async () => {
    expect(await directionOf(shapes.rising, outcomes.classes, 2000, 1, { positive: 'good' })).toBe(
      'falling',
    );
    expect(await directionOf(shapes.peak, outcomes.classes, 2000, 1, { positive: 'good' })).toBe(
      'dip',
    );
    const table = await loadTable(
      { x: times(40, (i) => i), y: times(40, (i) => i > 9) },
      { types: { x: 'numeric' } },
    );
    for (const [positive, name, direction] of [
      [undefined, 'false', 'falling'],
      [true, 'true', 'rising'],
      ['FALSE', 'false', 'falling'],
    ]) {
      for (const rank of [rankFeatures, selectFeatures])
        expect(await rank(table, { target: 'y', positive })).toMatchObject({
          positive: name,
          features: [{ direction }],
        });
    }
  });

  test('leaves missing values aside', async () => {
    const x = times(300, (i) => (i < 100 ? null : ((i * 7) % 200) + 0.5));
    const y = x.map((value) => (value === null || value < 30 ? 1 : 0));
    expect((await describeX(x, y, { positive: 1 })).direction).toBe('falling');
  });

  test('is absent for labels, one bin, and classes without an order', async () => {
    const y = times(60, (i) => i % 2);
    const { label, constant } = byAttribute(
      await rankFeatures(
        { label: y.map((i) => 'ab'[i]), constant: y.map(() => 1), y },
        { target: 'y' },
      ),
    );
    const iris = await rankFeatures(irisRows(), { target: 'Species' });
    for (const entry of [label, constant, ...iris.features])
      expect(entry).not.toHaveProperty('direction');
    expect(iris).not.toHaveProperty('positive');
  });

  test.each([
    [{ target: 'Species', positive: 'setos' }, /no class.*Did you mean "setosa"/],
    [{ target: 'Petal.Width', positive: 1 }, /taken as numbers/],
    [{ target: 'Species', positive: null }, /`positive` must be/],
  ])('%j is refused', async (options, message) => {
    expect(await failureOf(rankFeatures(irisRows(), options))).toMatchObject({
      code: 'invalid-option',
      message: expect.stringMatching(message),
    });
  });
});

describe('the effect of each bin', () => {
  const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4));

  test("is a rate with Wilson's interval", async () => {
    const x = [...times(50, () => 'a'), ...times(20, () => 'b'), null];
    const y = times(71, (i) => (i < 10 ? 'yes' : 'no'));
    expect(await describeX(x, y)).toMatchObject({
      positive: 'yes',
      bins: [
        { label: 'a', rate: 0.2, interval: near([0.11244, 0.33037]) },
        { label: 'b', rate: 0, interval: near([0, 0.16113]) },
        { label: null, rate: 0, interval: near([0, 0.79345]) },
      ],
      overall: { rate: expect.closeTo(10 / 71, 12) },
    });
  });

  test("is a mean with Student's interval, whatever the size of the numbers", async () => {
    const y = [1.5, 2.5, 3.5, 4.5, 5.5, 1e12 + 1, 1e12 + 2, 1e12 + 3];
    const { bins, overall } = await describeX([...'aaaaabbb'], y);
    expect(bins).toMatchObject([
      { mean: 3.5, interval: near([1.53676, 5.46324]) },
      {
        mean: 1e12 + 2,
        interval: [expect.closeTo(1e12 - 0.484, 2), expect.closeTo(1e12 + 4.484, 2)],
      },
    ]);
    expect(overall.mean).toBeCloseTo((3e12 + 23.5) / 8, 2);
  });

  test('is a mean for a rating, and a rate for any class that is named', async () => {
    const [x, y] = [[...'aaabbb'], [1, 2, 3, 3, 3, 3]];
    expect((await describeX(x, y)).bins.map(({ mean }) => mean)).toEqual([2, 3]);
    expect((await describeX(x, y, { positive: 3 })).bins.map(({ rate }) => rate)).toEqual(
      near([1 / 3, 1]),
    );
  });

  test('is the same for a sparse column, and for any order of the rows', async () => {
    const random = seeded(4);
    const rows = times(500, () => [random.below(3) ? 0 : random.normal(), random.normal()]);
    const options = { target: 'x1', feature: 'x0' };
    const { bins } = await describeFeature(rows, options);
    expect((await describeFeature(random.shuffled(rows), options)).bins).toEqual(bins);
    expect((await describeFeature(toSparse(rows, 'csc'), options)).bins).toEqual(bins);
  });

  test.each([
    ['rate', 0.3, (lean, random) => (random.uniform() < 0.3 + 0.25 * Math.sign(lean) ? 1 : 0)],
    ['mean', 0, (lean, random) => lean + random.normal()],
  ])(
    'has an interval that covers the true %s 19 times in 20, though rows come in groups',
    async (field, truth, outcome) => {
      const covered = { grouped: 0, ignored: 0 };
      for (let seed = 0; seed < 150; seed++) {
        const random = seeded(seed);
        const rows = times(80, (shop) => {
          const lean = random.normal();
          return times(1 + random.below(30), () => ({
            shop,
            x: 'ab'[shop % 2],
            y: outcome(lean, random),
          }));
        }).flat();
        for (const [name, groups] of [
          ['grouped', 'shop'],
          ['ignored', false],
        ]) {
          const { bins } = await describeFeature(rows, { target: 'y', feature: 'x', groups });
          expect(bins[0]).toHaveProperty(field);
          covered[name] +=
            bins.filter(({ interval: [low, high] }) => low <= truth && truth <= high).length / 300;
        }
      }
      expect(Math.abs(covered.grouped - 0.95)).toBeLessThan(0.04);
      expect(covered.ignored).toBeLessThan(0.7);
    },
  );
});

test('small labels that carry the signal are listed before large ones that do not', async () => {
  const random = seeded(2);
  const x = [...times(15_000, (i) => `shop ${i % 300}`), ...times(45, (i) => `fraud ${i % 3}`)];
  const y = x.map((label) => (random.uniform() < (label.startsWith('fraud') ? 0.9 : 0.1) ? 1 : 0));
  const { bins, otherLevels } = await describeX(x, y, { maxLevels: 10, groups: false });
  expect(bins.slice(-3).map(({ label }) => label)).toEqual(['fraud 0', 'fraud 1', 'fraud 2']);
  expect(otherLevels).toMatchObject({ levels: 293, rate: expect.closeTo(0.1, 1) });
});

describe('cuts that are given', () => {
  const options = { target: 'Species', feature: 'Petal.Width', positive: 'virginica' };

  test('make the bins and the scores, and an empty bin has no rate', async () => {
    const table = await loadTable(irisRows());
    const usual = await describeFeature(table, options);
    const own = await describeFeature(table, { ...options, cuts: [0.9, 0.7, Infinity] });
    expect(own.bins).toEqual([
      { label: '(-Inf,0.7]', counts: [50, 0, 0], rate: 0, interval: expect.any(Array) },
      { label: '(0.7,0.9]', counts: [0, 0, 0] },
      { label: '(0.9, Inf]', counts: [0, 50, 50], rate: 0.5, interval: expect.any(Array) },
    ]);
    expect(own).toMatchObject({
      cuts: [0.7, 0.9],
      pValue: usual.pValue,
      infoGain: expect.closeTo(Math.log(3) - (2 / 3) * Math.LN2, 12),
    });
    expect(await describeFeature(table, options)).toEqual(usual);
  });

  test('are refused for labels', async () => {
    expect(await failureOf(describeX([...'ab'], [1, 2], { cuts: [1] }))).toMatchObject({
      code: 'invalid-option',
      column: 'x',
    });
  });
});
