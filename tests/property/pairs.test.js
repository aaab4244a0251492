import { associationMatrix, findInteractions, rankFeatures, selectFeatures } from 'infogain';
import * as plain from '../support/plain-information.js';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { attributesOf } from '../support/tables.js';

const methods = ['mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'];
const scores = Object.keys(plain.plainScores);

/** Whole numbers in columns of few and many levels, some mostly 0, some with gaps, some copies. */
function mixedTable(seed, { rows, classes, width }) {
  const random = seeded(seed);
  const target = times(rows, () => random.below(classes));
  const made = [];
  while (made.length < width) {
    const levels = random.pick([1, 2, 2, 3, 3, 4, 4, 5, 9, 12, 40]);
    const [zeros, gaps] = [random.pick([0, 0, 0.5, 0.95]), random.pick([0, 0, 0.1])];
    const source = random.pick([target, target, ...made.slice(-2)]);
    const strength = random.pick([0, 0.4, 0.8]);
    const value = (row) => {
      if (random.uniform() < zeros) return 0;
      if (random.uniform() < gaps) return null;
      const level = random.uniform() < strength ? Math.abs(source[row]) : random.below(levels);
      return (level % levels) - 1;
    };
    made.push(random.below(8) === 0 && made.length > 0 ? random.pick(made) : times(rows, value));
  }
  const columns = Object.fromEntries(made.map((column, i) => [`x${i}`, column]));
  const types = Object.fromEntries(Object.keys(columns).map((name) => [name, 'categorical']));
  return { columns, types, target: target.map((code) => `class ${code}`) };
}

/** With `adjust`, only the columns that are neither weak nor duplicates may be picked. */
async function candidatesOf(columns, options, adjust) {
  const { features } = await rankFeatures(columns, options);
  const barred = attributesOf({
    features: features.filter(
      ({ flags }) => adjust && (flags.includes('weak') || flags.includes('duplicate')),
    ),
  });
  return Object.fromEntries(Object.entries(columns).filter(([name]) => !barred.includes(name)));
}

function expectPicks({ features }, expected) {
  expect(attributesOf({ features })).toEqual(attributesOf({ features: expected }));
  features.forEach(({ importance }, i) =>
    expect(importance).toBeCloseTo(expected[i].importance, 9),
  );
}

describe.each([
  { rows: 12, classes: 2, width: 8 },
  { rows: 128, classes: 2, width: 10 },
  { rows: 257, classes: 3, width: 10 },
  { rows: 300, classes: 40, width: 8 },
  { rows: 900, classes: 2, width: 8 },
])('against the definitions, on $rows rows of $classes classes', (shape) => {
  const { columns, types, target } = mixedTable(shape.rows, shape);
  const names = Object.keys(columns);

  describe.each([true, false])('with adjust %s', (adjust) => {
    const select = (options) => selectFeatures(columns, { target, types, adjust, ...options });

    test.each(['mrmr', 'jmi', 'cmim'])('%s', async (method) => {
      const expected = plain.greedySelection(
        await candidatesOf(columns, { target, types }, adjust),
        target,
        { method, k: 5, adjust },
      );
      expectPicks(await select({ method, k: 5 }), expected);
    });

    test('fcbf', async () => {
      expectPicks(
        await select({ method: 'fcbf' }),
        plain.fcbf(await candidatesOf(columns, { target, types }, adjust), target, adjust),
      );
    });

    test('cfs gives the merit of its subset, which no one more column raises', async () => {
      const found = await select({ method: 'cfs' });
      const meritOf = (subset) =>
        plain.cfsMerit(
          subset.map((name) => columns[name]),
          target,
          adjust,
        );
      const picked = attributesOf(found);
      expect(found.merit).toBeCloseTo(meritOf(picked), 9);
      for (const other of attributesOf(await select({ method: 'mrmr', k: names.length }))) {
        expect(meritOf([...new Set([...picked, other])])).toBeLessThan(found.merit + 1e-9);
      }
    });
  });

  test('findInteractions', async () => {
    const { pairs } = await findInteractions(columns, { target, types, top: 1000 });
    expect(new Set(pairs.map(({ attributes }) => attributes.join())).size).toBe(
      (names.length * (names.length - 1)) / 2,
    );
    const about = (x) => plain.gain(x, target, true);
    pairs.forEach(({ attributes, pValue, synergy, jointGain }, place) => {
      const [x, w] = attributes.map((name) => columns[name]);
      expect(jointGain).toBeCloseTo(about(plain.joined(x, w)), 9);
      expect(synergy).toBeCloseTo(jointGain - about(x) - about(w), 9);
      if (place > 0) expect(pValue).toBeGreaterThanOrEqual(pairs[place - 1].pValue);
    });
    const top = await findInteractions(columns, { target, types, top: 7 });
    expect(top.pairs).toEqual(pairs.slice(0, 7));
  });

  test.each(scores)('associationMatrix by %s', async (score) => {
    const { values } = await associationMatrix(columns, { types, score });
    names.forEach((x, i) =>
      names.forEach((y, j) =>
        expect(values[i][j]).toBeCloseTo(plain.plainScores[score](columns[x], columns[y]), 9),
      ),
    );
  });
});

// With this many candidates, most are ruled out by a bound and never counted.
describe.each([true, false])('among 300 columns, with adjust %s', (adjust) => {
  const { columns, types, target } = mixedTable(7, { rows: 60, classes: 2, width: 300 });
  test.each(['mrmr', 'cmim'])('%s picks as if it counted every pair', async (method) => {
    const options = { method, k: 5, adjust };
    expectPicks(
      await selectFeatures(columns, { target, types, ...options }),
      plain.greedySelection(
        await candidatesOf(columns, { target, types }, adjust),
        target,
        options,
      ),
    );
  });
});

describe.each([
  { rows: 5000, classes: 2, width: 30, binning: 'auto' },
  { rows: 5000, classes: 3, width: 30, binning: 'none' },
  { rows: 3000, classes: 700, width: 20, binning: 'none' },
  { rows: 70_000, classes: 2, width: 8, binning: 'none' },
])('to the last bit, on $rows rows of $classes classes', ({ binning, ...shape }) => {
  const { columns, target } = mixedTable(shape.width, shape);
  const lists = Object.values(columns);
  const matrix = target.map((_, row) => lists.map((x) => x[row] ?? NaN));
  const everything = (data, options) =>
    Promise.all([
      ...methods.flatMap((method) =>
        [true, false].map((adjust) =>
          selectFeatures(data, { ...options, binning, method, adjust }),
        ),
      ),
      findInteractions(data, { ...options, binning, top: 1000 }),
      ...scores.map((score) =>
        associationMatrix(data, { score, bins: 20, threads: options.threads }),
      ),
    ]);
  let expected;
  beforeAll(async () => {
    expected = await everything(columns, { target, threads: 1 });
  });

  test('threads change nothing', async () => {
    expect(await everything(columns, { target, threads: 3 })).toEqual(expected);
  });

  test('the order of the rows changes nothing', async () => {
    const order = seeded(1).shuffled(target.keys());
    const shuffled = (items) => order.map((row) => items[row]);
    expect(await everything(shuffled(matrix), { target: shuffled(target) })).toEqual(expected);
  });

  test('sparse equals dense', async () => {
    expect(await everything(toSparse(matrix, 'csc'), { target })).toEqual(expected);
  });
});
