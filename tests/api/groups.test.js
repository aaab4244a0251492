import {
  describeFeature,
  findInteractions,
  informationGain,
  loadTable,
  rankFeatures,
  rankStability,
  selectFeatures,
} from 'infogain';
import { seeded, times } from '../support/random.js';
import { coin, groupedTable, groupModes, isWeak, named, shareOf } from '../support/simulations.js';
import { toSparse } from '../support/sparse.js';
import { attributesOf, byAttribute, failureOf } from '../support/tables.js';

const isNoise = ({ attribute }) => attribute.startsWith('noise');

describe('500 customers, each row repeated 40 times', () => {
  const random = seeded(1);
  const customers = times(500, (number) => {
    const real = random.normal();
    return { id: `C${number}`, real, noise: random.normal(), y: coin(random, 1.5 * real) };
  });
  const rows = customers.flatMap((customer) => times(40, () => customer));
  const withoutId = { target: 'y', exclude: ['id'] };

  test.each([
    ['named', { target: 'y', groups: 'id' }, 'id'],
    ['a vector', { ...withoutId, groups: rows.map(({ id }) => id) }, 'groups'],
    ['inferred from an ID', { target: 'y' }, 'id'],
    ['inferred from ties', withoutId, 'real'],
  ])('rank as the 500 do, with groups %s', async (_, options, name) => {
    const ranking = await rankFeatures(rows, options);
    const { real, noise } = byAttribute(ranking);
    const expected = byAttribute(await rankFeatures(customers, withoutId));
    expect(ranking.groups).toEqual({ name, count: 500 });
    expect(ranking.warnings.some(({ code }) => code === 'grouped-rows')).toBe(!options.groups);
    expect([real.flags, real.cuts, noise.flags]).toEqual([
      [],
      expected.real.cuts,
      ['no-cut', 'weak'],
    ]);
    expect(real.adjustedGain).toBeCloseTo(expected.real.adjustedGain, 9);
    expect(Math.log(real.pValue)).toBeCloseTo(Math.log(expected.real.pValue), 0);
  });

  test('a named column is no feature, and an inferred ID that fixes the target is an identifier', async () => {
    expect(attributesOf(await rankFeatures(rows, { target: 'y', groups: 'id' }))).toEqual([
      'real',
      'noise',
    ]);
    const { id } = byAttribute(await rankFeatures(rows, { target: 'y' }));
    expect(id).toMatchObject({ importance: 0, flags: ['weak', 'identifier', 'groups'] });
  });

  test('`groups: false` and the textbook scores take every row as independent', async () => {
    const ranking = await rankFeatures(rows, { ...withoutId, groups: false });
    expect([ranking.groups, byAttribute(ranking).noise.flags]).toEqual([
      undefined,
      expect.arrayContaining(['leak']),
    ]);
    const textbook = byAttribute(await informationGain(rows, withoutId)).noise.importance;
    expect(
      byAttribute(await rankFeatures(rows, { ...withoutId, binning: 'mdl' })).noise.infoGain,
    ).toBe(textbook);
  });

  test('stability, selection and a description see the noise for what it is', async () => {
    const stable = byAttribute(await rankStability(rows, { ...withoutId, resamples: 30 }));
    expect([stable.real.importance, stable.noise.importance < 0.15]).toEqual([1, true]);
    expect(attributesOf(await selectFeatures(rows, { target: 'y', method: 'mrmr' }))).toEqual([
      'real',
    ]);
    expect(isWeak(await describeFeature(rows, { target: 'y', feature: 'noise' }))).toBe(true);
  });

  test('a description infers the groups from the other columns, as the ranking does', async () => {
    const table = rows.map((row) => ({ ...row, side: row.noise > 0 ? 'left' : 'right' }));
    const options = { target: 'y', feature: 'side' };
    const { warnings, ...inferred } = await describeFeature(table, options);
    expect({ ...inferred, warnings: [] }).toEqual(
      await describeFeature(table, { ...options, groups: 'id' }),
    );
    expect(warnings.map(({ code }) => code)).toContain('grouped-rows');
    expect(inferred.pValue).toBe(
      byAttribute(await rankFeatures(table, { target: 'y' })).side.pValue,
    );
    expect((await describeFeature(table, { ...options, features: [] })).groups).toBeUndefined();
  });

  test('a description is not stopped by another column that cannot be read', async () => {
    const table = customers.map((row) => ({ ...row, address: { street: row.id } }));
    const options = { target: 'y', feature: 'real' };
    expect(await describeFeature(table, options)).toEqual(
      await describeFeature(customers, options),
    );
    expect(
      await failureOf(describeFeature(table, { ...options, feature: 'address' })),
    ).toMatchObject({ code: 'invalid-data', column: 'address' });
  });

  test('bad groups are refused', async () => {
    const failure = (groups) => failureOf(rankFeatures(customers, { target: 'y', groups }));
    expect(await failure('idd')).toMatchObject({ code: 'unknown-column' });
    expect(await failure('y')).toMatchObject({ code: 'invalid-option' });
    expect(await failure(true)).toMatchObject({ code: 'invalid-option' });
    expect(await failure([1, 2])).toMatchObject({
      code: 'invalid-data',
      message: expect.stringContaining('groups'),
    });
  });
});

describe.each([true, false])('groups of unequal size, with the target fixed: %s', (fixed) => {
  test.each(Object.keys(groupModes))(
    'noise is weak and below what is real, with groups known by %s',
    async (mode) => {
      const noises = [];
      for (const [seed, groups] of [...times(12, () => 50), 500, 500, 5000].entries()) {
        const ranking = await groupModes[mode](groupedTable({ groups, fixed, seed }));
        const { real, within } = byAttribute(ranking);
        expect(ranking.groups.count).toBe(groups);
        expect([isWeak(real), isWeak(within)]).toEqual([false, false]);
        expect(real.rank).toBeLessThan(ranking.features.find(isNoise).rank);
        noises.push(...ranking.features.filter(isNoise));
      }
      expect(shareOf(noises, ({ pValue }) => pValue < 0.05)).toBeLessThan(0.09);
      expect(shareOf(noises, isWeak)).toBeGreaterThan(0.97);
    },
  );
});

test('an inferred ID keeps its score as labels, as text or as numbers, and is never picked', async () => {
  const { data, y, id } = groupedTable({ groups: 300, fixed: false, seed: 1, noiseEach: 1 });
  const asLabels = (await rankFeatures({ id }, { target: y })).features[0].adjustedGain;
  for (const customer of [id, id.map((name) => 1000 + Number(name.slice(1)))]) {
    const entry = byAttribute(await rankFeatures({ ...data, customer }, { target: y })).customer;
    expect(entry).toMatchObject({ flags: ['groups'], importance: asLabels });
    expect(
      attributesOf(await selectFeatures({ ...data, customer }, { target: y, method: 'mrmr' })),
    ).not.toContain('customer');
  }
});

test('a column that varies within groups keeps its power', async () => {
  const { y, id } = groupedTable({ groups: 200, fixed: true, seed: 2 });
  const random = seeded(2);
  const data = named('x', 200, () => y.map((code) => 0.1 * code + random.normal()));
  const found = async (groups) =>
    shareOf(
      (await rankFeatures(data, { target: y, groups })).features,
      ({ pValue }) => pValue < 0.01,
    );
  const independent = await found(false);
  expect(independent).toBeGreaterThan(0.3);
  expect(await found(id)).toBeGreaterThan(independent - 0.05);
});

test('noise that describes groups makes no interaction', async () => {
  const { data, y } = groupedTable({ groups: 300, fixed: true, seed: 3 });
  const { pairs, groups } = await findInteractions(data, { target: y });
  expect([groups.count, pairs.every(isWeak)]).toEqual([300, true]);
});

test('nothing is inferred of independent rows, whatever columns follow from others', async () => {
  for (let seed = 0; seed < 10; seed++) {
    const random = seeded(seed);
    const rows = times(4000, () => {
      const [age, price, shop] = [18 + random.below(70), random.below(300) / 10, random.below(200)];
      const y = coin(random, (age - 50) / 10 + (price > 20 ? 1 : 0) + (shop % 3) / 2);
      return { age, born: 2020 - age, price, tax: price / 5, shop, shopName: `S${shop}`, y };
    });
    expect((await rankFeatures(rows, { target: 'y' })).groups).toBeUndefined();
  }
});

test('nor of a rate with a steep, smooth effect on a rare class, and its grade', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed);
    const rows = times(8000, () => {
      const step = random.uniform() < 0.9 ? 4 * random.below(6) : 24 + random.below(60);
      const y = coin(random, step / 25 - 4.5);
      return { rate: 5.3 + 0.31 * step, grade: `G${step >> 1}`, y };
    });
    expect((await rankFeatures(rows, { target: 'y' })).groups).toBeUndefined();
  }
});

test('groups give the same in any order of rows, form of data and number of threads', async () => {
  const { data, y } = groupedTable({ groups: 400, fixed: false, seed: 4 });
  const columns = Object.values(data).filter((cells) => typeof cells[0] === 'number');
  const matrix = y.map((code, row) => [
    ...columns.map((cells) => cells[row]),
    row % 50 ? code : NaN,
  ]);
  const rank = (table, options) =>
    rankFeatures(table, { target: `x${columns.length}`, ...options });
  const expected = await rank(matrix, { threads: 1 });
  expect(expected.groups.name).toBe('x0');
  const csv = new Blob([
    [times(columns.length + 1, (i) => `x${i}`), ...matrix].join('\n').replaceAll('NaN', ''),
  ]);
  const table = await loadTable(matrix);
  for (const other of [seeded(1).shuffled(matrix), toSparse(matrix, 'csc'), table, table])
    expect(await rank(other, { threads: 2 })).toEqual(expected);
  expect(await rank(csv, { csv: { memoryBudget: 200_000 } })).toEqual(expected);
  table.dispose();
});
