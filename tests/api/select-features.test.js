import { csvParse } from 'd3-dsv';
import { loadTable, rankFeatures, selectFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import {
  attributesOf,
  byAttribute,
  describeWithReference,
  failureOf,
  fixtureText,
  irisRows,
  reference,
} from '../support/tables.js';

const methods = ['mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'];
const importanceOf = ({ features }) => features.map(({ importance }) => importance);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const near = (values) => values.map((value) => expect.closeTo(value, 12));

describe('a target of two bits, worked by hand', () => {
  const data = { high: [...'aabb'], copy: [...'ccdd'], low: [...'abab'], y: [...'pqrs'] };
  const select = (method, more) =>
    selectFeatures(data, { target: 'y', method, adjust: false, unit: 'bit', ...more });

  test.each([
    ['mrmr', [1, 1, 1 - (1 + 0) / 2]],
    ['jmi', [1, 2, 1 + 2]],
    ['cmim', [1, 1, 0]],
  ])('%s takes the earlier of a tie, then the other bit, then the copy', async (method, bits) => {
    const found = await select(method);
    expect(attributesOf(found)).toEqual(['high', 'low', 'copy']);
    expect(importanceOf(found)).toEqual(near(bits));
    expect(found.features.map(({ rank }) => rank)).toEqual([1, 2, 3]);
    expect(found).not.toHaveProperty('merit');
  });

  test.each(['cfs', 'fcbf'])(
    '%s leaves the copy out, and its ratios have no unit',
    async (method) => {
      const found = await select(method);
      expect(attributesOf(found)).toEqual(['high', 'low']);
      expect(importanceOf(found)).toEqual(near([2 / 3, 2 / 3]));
    },
  );

  test('the merit is that of the subset returned', async () => {
    expect((await select('cfs')).merit).toBeCloseTo(4 / 3 / Math.SQRT2, 12);
    expect((await select('cfs', { k: 1 })).merit).toBeCloseTo(2 / 3, 12);
  });

  test.each(methods)('%s picks no more than k', async (method) => {
    expect(attributesOf(await select(method, { k: 1 }))).toEqual(['high']);
  });
});

test('mRMR picks 10 and is the textbook default, and CFS and FCBF have no limit', async () => {
  const random = seeded(1);
  const target = times(3000, () => random.below(2));
  const noisy = () => target.map((y) => (random.uniform() < 0.3 ? 1 - y : y));
  const data = Object.fromEntries(times(14, (i) => [`x${i}`, noisy()]));
  expect((await selectFeatures(data, { target, method: 'mrmr' })).features).toHaveLength(10);
  expect(await selectFeatures(data, { target, adjust: false })).toEqual(
    await selectFeatures(data, { target, method: 'mrmr', adjust: false }),
  );
  for (const method of ['cfs', 'fcbf'])
    expect((await selectFeatures(data, { target, method })).features).toHaveLength(14);
});

test('an entry has all that rankFeatures says of its column, and survives JSON', async () => {
  const rows = irisRows().map((row, i) => ({ ...row, Species: i === 3 ? null : row.Species }));
  const options = { target: 'Species', unit: 'bit' };
  const [found, ranking] = [
    await selectFeatures(rows, { ...options, method: 'mrmr' }),
    await rankFeatures(rows, options),
  ];
  expect(found.features).toHaveLength(4);
  for (const entry of found.features) {
    const { importance, rank } = entry;
    expect(entry).toEqual({ ...byAttribute(ranking)[entry.attribute], importance, rank });
  }
  expect(found.features[0].importance).toBe(ranking.features[0].adjustedGain);
  expect({ ...found, features: [] }).toEqual({ ...ranking, features: [] });
  expect(JSON.parse(JSON.stringify(found))).toEqual(found);
});

test('a Table gives the same, before and after it is ranked', async () => {
  const options = { target: 'Species', method: 'jmi' };
  const expected = await selectFeatures(irisRows(), options);
  const table = await loadTable(irisRows());
  await rankFeatures(table, { target: 'Species' });
  expect(await selectFeatures(table, options)).toEqual(expected);
  expect(await selectFeatures(table, options)).toEqual(expected);
  table.dispose();
});

describe.each(methods)('%s', (method) => {
  test('never picks an identifier, and warns of it', async () => {
    const rows = irisRows().map((row, i) => ({ id: `r${i}`, number: i, ...row }));
    const found = await selectFeatures(rows, { target: 'Species', method, k: 4 });
    const { features } = await selectFeatures(irisRows(), { target: 'Species', method });
    // They are among the columns that a q-value allows for.
    expect(found.features).toEqual(
      features.map((entry) => ({ ...entry, qValue: expect.any(Number) })),
    );
    expect(found.warnings).toMatchObject([
      { code: 'identifier', column: 'id' },
      { code: 'identifier', column: 'number' },
    ]);
  });

  test.each([
    [
      'a constant and an empty column',
      { a: [1, 1, 1, 1], b: [null, null, null, null], y: [...'pqpq'] },
    ],
    ['one row', { a: [1], b: ['x'], y: ['p'] }],
  ])('picks nothing from %s, and says so', async (_, data) => {
    for (const adjust of [true, false]) {
      const found = await selectFeatures(data, { target: 'y', method, adjust });
      expect(found.features).toEqual([]);
      expect(found.merit).toBe(method === 'cfs' ? 0 : undefined);
      expect(codesOf(found)).toContain('few-features');
    }
  });

  test('scores 0 against a target of one class', async () => {
    const data = { a: [...'abab'], b: [...'aabb'], y: [...'pppp'] };
    const found = await selectFeatures(data, { target: 'y', method, adjust: false });
    expect(found.features[0]).toMatchObject({ attribute: 'a', importance: 0 });
    expect(codesOf(found)).toEqual(['one-class']);
  });
});

test('it warns when weak columns leave fewer than k, and not when the table has fewer', async () => {
  const random = seeded(1);
  const options = { target: 'Species', method: 'mrmr' };
  expect(codesOf(await selectFeatures(irisRows(), options))).toEqual([]);
  const rows = irisRows().map((row) => ({ ...row, noise: random.normal() }));
  const found = await selectFeatures(rows, options);
  expect(found.features).toHaveLength(4);
  expect(found.warnings).toEqual([
    { code: 'few-features', message: expect.stringMatching(/^Only 4 features .* weak/) },
  ]);
});

test('CFS takes a column and its complement, and not its copy', async () => {
  const found = await selectFeatures(new Blob([fixtureText('cfs-duplicate')]), {
    target: 'y',
    method: 'cfs',
  });
  expect(attributesOf(found).sort()).toEqual(['w', 'x']);
});

describeWithReference('churn', () => {
  test.each(methods)('%s does not pick a random label of 1,000 levels', async (method) => {
    const random = seeded(1);
    const { text, expected } = reference('churn');
    const rows = csvParse(text).map((row) => ({ zip: `z${random.below(1000)}`, ...row }));
    const picked = attributesOf(
      await selectFeatures(rows, { target: expected.target, method, k: 20 }),
    );
    expect(picked).toContain('total_day_minutes');
    expect(picked).not.toContain('zip');
    const textbook = await selectFeatures(rows, { target: expected.target, adjust: false });
    expect(textbook.features[0].attribute).toBe('zip');
  });

  test('mRMR does not put a column and its duplicate in its first three', async () => {
    const { text, expected } = reference('churn');
    const picked = attributesOf(
      await selectFeatures(csvParse(text), { target: expected.target, method: 'mrmr', k: 3 }),
    );
    expect(picked).toContain('total_day_minutes');
    expect(picked).not.toContain('total_day_charge');
  });
});

test.each([
  [{ method: 'mRMR' }, /Did you mean "mrmr"/],
  [{ k: 0 }, /`k` must be a whole number of at least 1/],
  [{ k: 2.5 }, /`k` must be a whole number/],
  [{ adjust: 'no' }, /`adjust` must be true or false/],
  [{ method: 'forward', adjust: false }, /always allows for chance/],
  [{ method: 'cfs', given: ['Petal.Width'] }, /one at a time/],
  [{ given: ['Species'] }, /is the target/],
  [{ seed: -1 }, /`seed` must be/],
  [{ methods: 'jmi' }, /Did you mean "method"/],
  [{ target: undefined }, /There is no target/],
])('it refuses %j', async (options, message) => {
  const error = await failureOf(selectFeatures(irisRows(), { target: 'Species', ...options }));
  expect(error).toMatchObject({ code: 'invalid-option', message: expect.stringMatching(message) });
});
