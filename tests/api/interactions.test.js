import { findInteractions } from 'infogain';
import { seeded, times } from '../support/random.js';
import { realTable, realTableNames } from '../support/real-tables.js';
import {
  additiveTargets,
  claimsAPair,
  coin,
  findsPlantedXor,
  isWeak,
  named,
  shareOf,
} from '../support/simulations.js';
import { describeWithReference } from '../support/tables.js';

test.each(Object.keys(additiveTargets))(
  'a target that is %s seldom gives a pair that is not weak',
  async (target) => {
    const claims = [];
    for (let seed = 0; seed < 10; seed++) {
      for (const shape of [
        { rows: 100, columns: 100 },
        { rows: 2000, columns: 10, correlation: 0.6 },
        { rows: 5000, columns: 5 },
      ])
        claims.push(await claimsAPair({ target, ...shape, seed }));
    }
    expect(shareOf(claims, Boolean)).toBeLessThanOrEqual(0.1);
  },
);

describe('among 60 columns, of which x0 and x1 add up', () => {
  const random = seeded(1);
  const data = named('x', 60, () => times(3000, random.normal));
  const { x0, x1, x2, x3, x4, x5 } = data;
  const effect = (row) =>
    x0[row] + x1[row] + (x2[row] > 0 !== x3[row] > 0 ? 2 : 0) + 0.6 * x4[row] * x5[row];

  test.each([
    ['classes', (row) => coin(random, effect(row))],
    ['numbers', (row) => effect(row) + random.normal()],
  ])('the pairs that interact come first under any binning, for %s', async (_, valueOf) => {
    const target = times(3000, valueOf);
    const { pairs } = await findInteractions(data, { target });
    expect(pairs.filter((pair) => !isWeak(pair)).map(({ attributes }) => attributes)).toEqual([
      ['x2', 'x3'],
      ['x4', 'x5'],
    ]);
    expect(pairs[0].synergy).toBeGreaterThan(0.03);
    const evidenceOf = (found) =>
      found.map(({ attributes, pValue, qValue, flags }) => [attributes, pValue, qValue, flags]);
    for (const binning of ['mdl', 'none'])
      expect(evidenceOf((await findInteractions(data, { target, binning })).pairs)).toEqual(
        evidenceOf(pairs),
      );
  });

  test('the pairs that are never fitted could not have been among the best', async () => {
    const target = times(3000, (row) => coin(random, effect(row)));
    const { pairs: all } = await findInteractions(data, { target, top: 1770 });
    const { pairs: best } = await findInteractions(data, { target, top: 60 });
    expect(best.map(({ attributes, pValue }) => [attributes, pValue])).toEqual(
      all.slice(0, 60).map(({ attributes, pValue }) => [attributes, pValue]),
    );
    all.forEach(({ qValue }, place) => {
      const expected = Math.min(
        ...all.slice(place).map(({ pValue }, later) => (pValue * 1770) / (place + later + 1)),
      );
      expect(qValue / expected).toBeCloseTo(1, 9);
    });
  });
});

describeWithReference('in the real tables', () => {
  test("a column's own cut does not hide an XOR at its median", async () => {
    const { columns, target } = await realTable('concrete');
    const y = Array.from(
      columns.cement,
      (cement, row) => cement > 273 !== columns.fine_aggregate[row] > 779.7,
    );
    const { pairs } = await findInteractions(columns, { target: y, exclude: [target] });
    expect(pairs[0]).toMatchObject({ attributes: ['cement', 'fine_aggregate'], flags: [] });
  });

  test('a planted XOR comes first', async () => {
    const outcomes = [];
    for (const name of realTableNames) {
      const { columns, target } = await realTable(name);
      delete columns[target];
      for (const seed of [11, 12]) outcomes.push(await findsPlantedXor(columns, seed));
    }
    expect(
      shareOf(
        outcomes.filter((first) => first !== undefined),
        Boolean,
      ),
    ).toBeGreaterThan(0.85);
  });
});
