import { csvParse } from 'd3-dsv';
import { rankFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import {
  attributesOf,
  byAttribute,
  describeWithReference,
  irisRows,
  reference,
} from '../support/tables.js';

const irisWith = (make) => irisRows().map((row, i) => ({ extra: make(i, row), ...row }));
const target = 'Species';

describe('identifiers', () => {
  test.each([
    ['a text ID', (i) => `id-${i}`],
    ['a rising row number', (i) => i + 1],
    ['a falling row number', (i) => 150 - i],
    ['a row number with a gap', (i) => (i < 70 ? i : i + 10)],
  ])('%s is flagged and comes last', async (_, make) => {
    const ranking = await rankFeatures(irisWith(make), { target });
    expect(ranking.features[4]).toMatchObject({
      attribute: 'extra',
      adjustedGain: 0,
      flags: expect.arrayContaining(['identifier']),
    });
    expect(ranking.warnings).toMatchObject([{ code: 'identifier', column: 'extra' }]);
  });

  test.each([
    ['numbers that fill little of their range', irisWith((i) => i * 2), {}],
    ['numbers with a repeat', irisWith((i) => Math.max(i, 1)), {}],
    ['fractions', irisWith((i) => i + 0.5), {}],
    ['dates', irisWith((i) => new Date(i)), {}],
    ['fewer than 20 rows', irisWith((i) => `id-${i}`).filter((_, i) => i % 8 === 0), {}],
    ['a column named in `types`', irisWith((i) => i), { types: { extra: 'numeric' } }],
  ])('not %s', async (_, rows, options) => {
    expect(byAttribute(await rankFeatures(rows, { target, ...options })).extra.flags).not.toContain(
      'identifier',
    );
  });

  test('are decided on all rows, before any is dropped', async () => {
    const rows = irisWith((i) => i).map((row, i) => (i % 2 ? row : { ...row, Species: null }));
    expect(byAttribute(await rankFeatures(rows, { target })).extra.flags).toContain('identifier');
  });
});

test('a renamed copy of the target is a leak', async () => {
  const { features } = await rankFeatures(
    irisWith((_, row) => row.Species.toUpperCase()),
    { target },
  );
  expect(
    features.filter(({ flags }) => flags.includes('leak')).map(({ attribute }) => attribute),
  ).toEqual(['extra']);
});

test('a duplicate groups the rows alike, whatever its kind or direction', async () => {
  const rows = irisRows().map((row, i) => ({
    ...row,
    negated: -row['Petal.Width'],
    named: row['Petal.Width'] > 1.75 ? 'wide' : row['Petal.Width'] > 0.8 ? 'middling' : null,
    nearly: i === 0 ? 2 : row['Petal.Width'],
    one: 1,
    two: 2,
  }));
  const { features } = await rankFeatures(rows, { target });
  const duplicates = features.filter(({ flags }) => flags.includes('duplicate'));
  expect(duplicates.map(({ attribute, duplicateOf }) => [attribute, duplicateOf])).toEqual([
    ['negated', 'Petal.Width'],
    ['named', 'Petal.Width'],
  ]);
});

test('noise with missing values is weak, and seldom flagged for missingness', async () => {
  const random = seeded(3);
  const noise = () => times(500, () => (random.below(10) ? random.normal() : null));
  const data = Object.fromEntries(times(200, (i) => [`n${i}`, noise()]));
  const { features } = await rankFeatures(data, { target: times(500, () => random.below(2)) });
  const flagged = (flag) => features.filter(({ flags }) => flags.includes(flag)).length;
  expect(flagged('weak')).toBeGreaterThanOrEqual(195);
  expect(flagged('missingness')).toBeLessThanOrEqual(3);
});

describeWithReference('real tables', () => {
  async function rank(name, change = (row) => row) {
    const { text, expected } = reference(name);
    return rankFeatures(
      csvParse(text).map((row, i) => change(row, i, expected.target)),
      { target: expected.target },
    );
  }

  test("churn's states are half chance, and its charges repeat its minutes", async () => {
    const { state, total_day_charge } = byAttribute(await rank('churn'));
    expect(state).toMatchObject({
      infoGain: expect.closeTo(0.0098, 4),
      adjustedGain: expect.closeTo(0.0048, 4),
    });
    expect(total_day_charge.duplicateOf).toBe('total_day_minutes');
  });

  test("a copy of churn's target with 10 rows changed is a leak", async () => {
    const ranking = await rank('churn', (row, i, name) => ({
      ...row,
      copy: (row[name] === 'yes') !== i < 10,
    }));
    expect(attributesOf(ranking)[0]).toBe('copy');
    expect(ranking.features[0].flags).toEqual(['leak']);
  });

  test('a random label of 1,000 levels has the most gain in churn, but is seldom a finding', async () => {
    let findings = 0;
    for (let seed = 1; seed <= 10; seed++) {
      const random = seeded(seed);
      const ranking = await rank('churn', (row) => ({ ...row, code: `c${random.below(1000)}` }));
      const { code } = byAttribute(ranking);
      expect(code.infoGain).toBe(Math.max(...ranking.features.map(({ infoGain }) => infoGain)));
      findings += Number(!code.flags.includes('weak'));
    }
    expect(findings).toBeLessThanOrEqual(1);
  });

  test("zoo's venomous scores the same as 1 and 0", async () => {
    const coded = await rank('zoo', (row) => ({
      ...row,
      venomous: Number(row.venomous === 'TRUE'),
    }));
    expect(byAttribute(coded).venomous.adjustedGain).toBe(
      byAttribute(await rank('zoo')).venomous.adjustedGain,
    );
    expect(byAttribute(coded).venomous.adjustedGain).toBeGreaterThan(0);
  });

  test("soybean's hail matters by being missing", async () => {
    const { hail } = byAttribute(await rank('soybean'));
    expect(hail.missingGain).toBeCloseTo(0.3980041, 6);
    expect(hail.flags).toContain('missingness');
  });
});
