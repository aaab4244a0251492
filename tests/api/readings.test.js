import { readFileSync } from 'node:fs';
import {
  describeFeature,
  findInteractions,
  rankFeatures,
  rankStability,
  selectFeatures,
} from 'infogain';
import { seeded, times } from '../support/random.js';
import { realTable, realTableNames } from '../support/real-tables.js';
import { coin, isWeak, named, shareOf } from '../support/simulations.js';
import { attributesOf, byAttribute, describeWithReference } from '../support/tables.js';

const entryOf = async (x, target, options) =>
  (await rankFeatures({ x }, { target, ...options })).features[0];

describe('500 shop numbers, each with a rate of its own', () => {
  const random = seeded(1);
  const rates = times(500, () => random.pick([0.1, 0.5]));
  const shop = times(10_000, () => random.below(500));
  const y = shop.map((number) => Number(random.uniform() < rates[number]));
  const data = { shop, noise: shop.map(random.normal) };

  test('score as their names do', async () => {
    const [numbers, names] = [
      await entryOf(shop, y),
      await entryOf(
        shop.map((number) => `S${number}`),
        y,
      ),
    ];
    expect(numbers).toMatchObject({
      kind: 'numeric',
      readAs: 'codes',
      levels: 500,
      flags: [],
      importance: names.importance,
    });
    expect([numbers.cuts, names.readAs, names.importance > 0.08]).toEqual([
      undefined,
      undefined,
      true,
    ]);
  });

  test('stay numbers if `types` or `binning` says so', async () => {
    for (const options of [{ types: { x: 'numeric' } }, { binning: 'mdl' }]) {
      const { readAs, adjustedGain } = await entryOf(shop, y, options);
      expect([readAs, adjustedGain < 0.01]).toEqual([undefined, true]);
    }
  });

  test('are read alike by selection, a description and stability', async () => {
    const { importance } = await entryOf(shop, y);
    expect((await selectFeatures(data, { target: y, method: 'mrmr' })).features).toMatchObject([
      { readAs: 'codes', importance },
    ]);
    const described = await describeFeature(data, { target: y, feature: 'shop' });
    expect([described.readAs, described.bins.length, described.otherLevels.levels]).toEqual([
      'codes',
      100,
      400,
    ]);
    expect(
      byAttribute(await rankStability(data, { target: y, resamples: 5 })).shop.importance,
    ).toBe(1);
  });
});

test('a few shop numbers are codes, though cuts could part most of them', async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = seeded(seed);
    const rates = times(40, () => random.pick([0.1, 0.5]));
    const shop = times(6000, () => random.below(40));
    const y = shop.map((number) => Number(random.uniform() < rates[number]));
    const names = shop.map((number) => `S${number}`);
    const [asNumbers, asNames] = [await entryOf(shop, y), await entryOf(names, y)];
    expect(asNumbers.importance).toBeGreaterThan(0.93 * asNames.importance);
  }
});

test('ages, counts and ratings with a smooth effect stay numbers', async () => {
  const random = seeded(2);
  const shapes = [
    [() => 18 + random.below(70), (age) => (age - 50) / 20],
    [() => 18 + random.below(70), (age) => ((age - 50) / 25) ** 2],
    [() => Math.floor(-4 * Math.log(random.uniform())), (count) => Math.log1p(count) - 1],
    [() => random.below(11), (rating) => rating / 4 - 1],
    [() => 1 + random.below(5), (rating) => (rating - 3) ** 2 / 3],
  ];
  for (const rows of [300, 3000, 30_000]) {
    for (const [draw, logit] of shapes) {
      const x = times(rows, draw);
      for (const y of [
        x.map((value) => coin(random, logit(value))),
        x.map((value) => logit(value) + random.normal()),
      ])
        expect(await entryOf(x, y)).not.toHaveProperty('readAs');
    }
  }
});

describe.each([
  ['hour', (date) => date.getUTCHours(), (hour) => hour >= 20, ['0', '1']],
  ['weekday', (date) => date.getUTCDay(), (day) => day % 6 === 0, ['Monday', 'Tuesday']],
  ['month', (date) => date.getUTCMonth(), (month) => month === 11, ['January', 'February']],
])('timestamps whose %s matters', (readAs, partOf, isHigh, firstLabels) => {
  const random = seeded(3);
  const when = times(8000, () => new Date(Date.UTC(1965, 0) + Math.floor(random.uniform() * 3e11)));
  const y = when.map((date) => Number(random.uniform() < (isHigh(partOf(date)) ? 0.5 : 0.2)));

  test('score as that part does', async () => {
    const part = await entryOf(
      when.map((date) => `p${partOf(date)}`),
      y,
    );
    expect(await entryOf(when, y)).toMatchObject({
      kind: 'date',
      readAs,
      flags: [],
      importance: part.importance,
    });
  });

  test('are described by it, in its order', async () => {
    const { bins } = await describeFeature({ when }, { target: y, feature: 'when' });
    expect(bins.slice(0, 2).map(({ label }) => label)).toEqual(firstLabels);
  });
});

test('a pair sees a column as the ranking read it', async () => {
  const random = seeded(4);
  const when = times(6000, () => new Date(1.7e12 + Math.floor(random.uniform() * 3e10)));
  const data = { when, ...named('x', 4, () => when.map(() => random.below(2))) };
  const y = when.map((date, row) => coin(random, date.getUTCHours() >= 18 ? 3 * data.x2[row] : 0));
  const { pairs } = await findInteractions(data, { target: y });
  expect(pairs[0]).toMatchObject({ attributes: ['when', 'x2'], flags: [] });
});

describe('a numeric target', () => {
  test.each([0.3, 0.5, 0.7, 0.9])(
    'gives a normal pair of correlation %f its true gain',
    async (r) => {
      const random = seeded(5);
      const x = times(20_000, random.normal);
      const { importance, flags } = await entryOf(
        x,
        x.map((value) => r * value + Math.sqrt(1 - r * r) * random.normal()),
      );
      expect(Math.abs(importance / (-Math.log(1 - r * r) / 2) - 1)).toBeLessThan(0.1);
      expect(flags).not.toContain('leak');
    },
  );

  test('shows a correlation of 0.5 in 100 rows', async () => {
    const random = seeded(6);
    const entries = [];
    for (let draw = 0; draw < 100; draw++) {
      const data = named('x', 5, () => times(100, random.normal));
      entries.push(
        byAttribute(
          await rankFeatures(data, {
            target: data.x0.map((x) => 0.5 * x + 0.866 * random.normal()),
          }),
        ).x0,
      );
    }
    expect(shareOf(entries, isWeak)).toBeLessThan(0.04);
  });

  test('does not hide a rare, large effect', async () => {
    const random = seeded(7);
    const data = {
      small: times(5000, () => random.below(2)),
      whale: times(5000, () => Number(random.uniform() < 0.02)),
    };
    const target = data.small.map(
      (small, row) => 10 * random.normal() + 8 * small + 5000 * data.whale[row],
    );
    expect(attributesOf(await rankFeatures(data, { target }))).toEqual(['whale', 'small']);
    expect((await rankFeatures(data, { target, targetBins: 5 })).target.counts).toEqual(
      times(5, () => 1000),
    );
  });
});

describe('flags', () => {
  const random = seeded(8);
  const bad = times(2000, (row) => Number(row % 20 === 0));

  test.each([
    ['text', (row) => `R-${row}`],
    ['a running number', (row) => 1 + row / 20],
  ])('a refund number that only refunded rows have is a leak, as %s', async (_, numberOf) => {
    const data = {
      x: bad.map((code) => code + random.normal()),
      refund: bad.map((code, row) => (code ? numberOf(row) : null)),
    };
    const { features, warnings } = await rankFeatures(data, { target: bad });
    expect(features[0]).toMatchObject({
      attribute: 'refund',
      readAs: 'presence',
      flags: ['leak', 'missingness'],
    });
    expect(warnings).toEqual([]);
    expect((await describeFeature(data, { target: bad, feature: 'refund' })).bins).toMatchObject([
      { label: 'present', counts: [0, 100] },
      { label: null, counts: [1900, 0] },
    ]);
  });

  test('an identifier whose gaps say nothing stays one', async () => {
    expect(
      (
        await entryOf(
          bad.map((_, row) => (row % 3 ? `R-${row}` : null)),
          bad,
        )
      ).flags,
    ).toEqual(['weak', 'identifier']);
  });

  test('a value that marks most of a rare class is a leak, and a mere risk is not', async () => {
    const marks = (ofBad, ofGood) =>
      bad.map((code) => Number(random.uniform() < (code ? ofBad : ofGood)));
    expect((await entryOf(marks(0.9, 0), bad)).flags).toEqual(['leak']);
    expect(
      (
        await entryOf(
          marks(0.7, 0).map((mark) => (mark ? 'sent' : random.pick(['a', 'b']))),
          bad,
        )
      ).flags,
    ).toEqual(['leak']);
    expect((await entryOf(marks(0.9, 0.03), bad)).flags).toEqual([]);
    expect((await entryOf(marks(0.3, 0), bad)).flags).toEqual([]);
  });

  test('years are no identifier', async () => {
    const year = times(124, (i) => 1900 + i);
    const data = { noise: year.map(random.normal), year };
    const { features } = await rankFeatures(data, {
      target: year.map((value) => value / 100 + 0.2 * random.normal()),
    });
    expect(features[0]).toMatchObject({ attribute: 'year', flags: [] });
  });

  test('distinct whole numbers with gaps are an identifier if their name says so', async () => {
    const text = readFileSync(new URL('../fixtures/serial-with-gaps.csv', import.meta.url), 'utf8');
    const flagsAs = async (name) =>
      byAttribute(
        await rankFeatures(new Blob([text.replace('respondent', name)]), { target: 'y' }),
      )[name].flags;
    for (const name of ['respondent_id', 'ID', 'respondentId', 'Order No.'])
      expect(await flagsAs(name)).toContain('identifier');
    for (const name of ['paid', 'width', 'number of visits'])
      expect(await flagsAs(name)).not.toContain('identifier');
  });

  test('a recoding is a duplicate, however it is binned', async () => {
    const code = bad.map((isBad) => 1 + (isBad && random.uniform() < 0.5 ? 2 : random.below(3)));
    const { code: entry } = byAttribute(
      await rankFeatures({ label: code.map((value) => 'xabc'[value]), code }, { target: bad }),
    );
    expect(entry).toMatchObject({ levels: 2, duplicateOf: 'label' });
  });
});

describeWithReference('the real tables', () => {
  test('a tax on the price of a house is a leak', async () => {
    const random = seeded(9);
    const { columns, target } = await realTable('ames');
    const tax = columns[target].map((price) => 0.012 * price * (1 + 0.03 * random.normal()));
    expect((await rankFeatures({ ...columns, tax }, { target })).features[0]).toMatchObject({
      attribute: 'tax',
      flags: ['leak'],
    });
  });

  test('no flag cries wolf, and only numbers that act as labels are read so', async () => {
    const raised = [];
    for (const name of realTableNames) {
      const { columns, target } = await realTable(name);
      const { features, groups } = await rankFeatures(columns, { target });
      const marksOf = ({ attribute, flags, readAs }) =>
        [readAs, ...flags.filter((flag) => ['leak', 'identifier', 'groups'].includes(flag))]
          .filter(Boolean)
          .map((mark) => `${name} ${attribute}: ${mark}`);
      raised.push(...features.flatMap(marksOf), ...(groups ? [`${name}: groups`] : []));
    }
    expect(raised).toEqual([
      // A position in 16 steps, of which neighbouring ones hold different letters.
      'letter y.box: codes',
      // Despite its name, it numbers the labels of BsmtFin_Type_1 in alphabetical order.
      'ames BsmtFin_SF_1: codes',
    ]);
  });
});
