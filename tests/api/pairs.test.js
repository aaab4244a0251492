import { associationMatrix, findInteractions, rankFeatures, selectFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import { failureOf, irisRows } from '../support/tables.js';

const named = (count, make) => Object.fromEntries(times(count, (i) => [`x${i}`, make(i)]));

describe('findInteractions', () => {
  test('four rows of XOR, worked by hand', async () => {
    // Of the 6 orders of y, 2 match a given column: alone, it gains 0 bits and 1/3 by chance.
    // A pair tells every row apart, so it gains 1 bit, and as much by chance.
    const data = { a: [...'0011'], b: [...'0101'], y: [...'pqqp'] };
    const found = await findInteractions(data, { target: 'y', unit: 'bit' });
    expect(found).toEqual({
      pairs: [
        {
          attributes: ['a', 'b'],
          pValue: expect.closeTo(0.3173, 4),
          qValue: expect.closeTo(0.3173, 4),
          flags: ['weak'],
          synergy: expect.closeTo(2 / 3, 12),
          jointGain: 0,
        },
      ],
      target: { name: 'y', classes: ['p', 'q'], counts: [2, 2], entropy: expect.closeTo(1, 12) },
      rows: 4,
      droppedRows: 0,
      warnings: [],
    });
  });

  test.each([
    ['labels', (value) => (value > 0 ? 'yes' : 'no')],
    ['signs of numbers', (value) => value],
  ])('an XOR of %s comes first among 50 noise columns', async (_, show) => {
    const random = seeded(1);
    const draw = () => times(400, random.normal);
    const [a, b] = [draw(), draw()];
    const data = { a: a.map(show), ...named(50, () => draw().map(show)), b: b.map(show) };
    const target = a.map((value, row) => value > 0 !== b[row] > 0);
    const { pairs } = await findInteractions(data, { target });
    expect(pairs).toHaveLength(20);
    expect(pairs[0].attributes).toEqual(['a', 'b']);
    expect(pairs[0].synergy).toBeGreaterThan(10 * pairs[1].synergy);
  });

  test('a tie goes to the earlier pair', async () => {
    const [a, b] = [[...'00110011'], [...'01010101']];
    const data = { a1: a, b1: b, a2: a, b2: b, y: [...'pqqppqqp'] };
    const { pairs } = await findInteractions(data, { target: 'y', top: 3 });
    expect(pairs.map(({ attributes }) => attributes.join())).toEqual(['a1,b1', 'a1,b2', 'b1,a2']);
  });

  test('identifiers are left out, with a warning', async () => {
    const rows = irisRows().map((row, id) => ({ id, ...row }));
    const found = await findInteractions(rows, { target: 'Species' });
    expect(found.pairs).toEqual((await findInteractions(irisRows(), { target: 'Species' })).pairs);
    expect(found.warnings).toMatchObject([{ code: 'identifier', column: 'id' }]);
  });

  test('one feature has no pairs', async () => {
    const found = await findInteractions(irisRows(), { formula: 'Species ~ Petal.Width' });
    expect(found.pairs).toEqual([]);
  });
});

describe('associationMatrix', () => {
  test('line i and column j take i as the feature and j as the target', async () => {
    const data = { coarse: [...'aabb'], fine: [...'pqrs'], same: [...'kkkk'] };
    const valuesBy = async (score) =>
      (await associationMatrix(data, { score, unit: 'bit' })).values;
    const near = (lines) => lines.map((line) => line.map((value) => expect.closeTo(value, 12)));
    expect(await valuesBy('infoGain')).toEqual(
      near([
        [1, 1, 0],
        [1, 2, 0],
        [0, 0, 0],
      ]),
    );
    expect(await valuesBy('gainRatio')).toEqual(
      near([
        [1, 1, 0],
        [0.5, 1, 0],
        [0, 0, 0],
      ]),
    );
  });

  test('it needs no options, and is symmetric with 1 on the diagonal', async () => {
    const found = await associationMatrix(irisRows());
    expect(found.attributes).toEqual(Object.keys(irisRows()[0]));
    found.values.forEach((line, i) => {
      expect(line[i]).toBe(1);
      expect(line).toEqual(found.values.map((other) => other[i]));
    });
    expect(JSON.parse(JSON.stringify(found))).toEqual(found);
  });

  test('numbers get `bins` equal-frequency bins, 5 by default', async () => {
    const data = { x: times(100, (i) => Math.exp(i)) };
    const entropyWith = async (bins) =>
      (await associationMatrix(data, { score: 'infoGain', bins })).values[0][0];
    expect(await entropyWith(undefined)).toBeCloseTo(Math.log(5), 12);
    expect(await entropyWith(20)).toBeCloseTo(Math.log(20), 12);
  });

  test('two unrelated columns of 26 labels are near 0, though symUncert is high', async () => {
    const random = seeded(1);
    const data = named(2, () => times(150, () => `label ${random.below(26)}`));
    expect((await associationMatrix(data)).values[0][1]).toBeLessThan(0.05);
    expect((await associationMatrix(data, { score: 'symUncert' })).values[0][1]).toBeGreaterThan(
      0.4,
    );
  });

  test('an identifier is 0 in its line and its column, with a warning', async () => {
    const rows = irisRows().map((row, id) => ({ id, ...row }));
    const { values, warnings } = await associationMatrix(rows, { features: ['id', 'Species'] });
    expect(values).toEqual([
      [0, 0],
      [0, 1],
    ]);
    expect(warnings).toMatchObject([{ code: 'identifier', column: 'id' }]);
  });

  test('a matrix that comes in several replies is whole', async () => {
    const random = seeded(1);
    const data = named(700, () => times(30, () => random.pick('abc')));
    const { values } = await associationMatrix(data, { score: 'symUncert' });
    const corner = await associationMatrix(data, { score: 'symUncert', features: ['x5', 'x699'] });
    expect(values.map((line, i) => [line.length, line[i]])).toEqual(times(700, () => [700, 1]));
    expect(values[699][5]).toBe(corner.values[1][0]);
  });
});

test('columns of 1,000 levels and thousands of classes score as rankFeatures scores them', async () => {
  const random = seeded(1);
  const rows = 100_000;
  const target = times(rows, () => Math.floor(3000 * random.uniform() ** 3));
  const draw = () => target.map((y) => (random.below(2) ? y % 1000 : random.below(1000)));
  const [a, b] = [draw(), draw()];
  const data = { a, b, both: a.map((level, row) => 1000 * level + b[row]), y: target };
  const types = Object.fromEntries(Object.keys(data).map((name) => [name, 'categorical']));
  const scoresOf = async (feature) =>
    (await rankFeatures(data, { target: 'y', types, features: [feature] })).features[0];

  const { pairs } = await findInteractions(data, { target: 'y', types, features: ['a', 'b'] });
  expect(pairs[0].jointGain).toBeCloseTo((await scoresOf('both')).adjustedGain, 10);
  const { values } = await associationMatrix(data, { types, features: ['a', 'y'] });
  expect(values[0][1]).toBeCloseTo((await scoresOf('a')).adjustedUncert, 10);
});

describe('long work', () => {
  const random = seeded(1);
  const target = Uint8Array.from({ length: 2000 }, () => random.below(2));
  const data = named(400, () => target.map((y) => (random.below(3) ? random.below(12) : y)));
  const select = (method) => (options) =>
    selectFeatures(data, { target, binning: 'none', method, k: 400, ...options });

  describe.each([
    ...['mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'].map((method) => [
      method,
      'selecting',
      select(method),
    ]),
    [
      'findInteractions',
      'pairing',
      (options) => findInteractions(data, { target, binning: 'none', ...options }),
    ],
    [
      'associationMatrix',
      'pairing',
      (options) => associationMatrix(data, { bins: 12, ...options }),
    ],
    [
      'cramersV',
      'pairing',
      (options) => associationMatrix(data, { score: 'cramersV', ...options }),
    ],
  ])('%s', (_, phase, run) => {
    test('reports progress that rises to its total', async () => {
      const reports = [];
      await run({ onProgress: (progress) => progress.phase === phase && reports.push(progress) });
      const done = reports.map((progress) => progress.done);
      expect(done).toEqual(done.toSorted((a, b) => a - b));
      expect(done.at(-1)).toBe(reports[0].total);
    });

    test('can be aborted, and the next call works', async () => {
      const controller = new AbortController();
      const onProgress = (progress) => progress.phase === phase && controller.abort('enough');
      expect(await failureOf(run({ signal: controller.signal, onProgress }))).toBe('enough');
      expect((await associationMatrix({ a: [...'aabb'] })).values).toEqual([[1]]);
    });
  });
});

describe('refusals', () => {
  const empty = (columns) => ({
    format: 'csc',
    shape: [2, columns],
    indptr: new Int32Array(columns + 1),
    indices: [],
    data: [],
  });
  const target = ['p', 'q'];

  test.each([
    [findInteractions, 100_001, { target }, '5,000,050,000 pairs of columns'],
    [findInteractions, 2000, { target, top: 1e9 }, '1,999,000 pairs in one result'],
    [selectFeatures, 100_001, { target, method: 'mrmr', k: 1e9 }, '5,000,050,000 pairs of columns'],
    [associationMatrix, 5001, {}, '5,001 columns in an association matrix'],
  ])(
    '%p on %i columns is past a limit, and bins nothing',
    async (verb, columns, options, count) => {
      const phases = [];
      const onProgress = ({ phase }) => phases.push(phase);
      const error = await failureOf(verb(empty(columns), { ...options, onProgress }));
      expect(error).toMatchObject({ code: 'limit', message: expect.stringContaining(count) });
      expect(phases).not.toContain('scoring');
    },
  );

  test.each([
    [findInteractions, { target: 'Species', top: 0 }, /`top` must be a whole number/],
    [findInteractions, {}, /There is no target/],
    [associationMatrix, { score: 'chanceGain' }, /`score` cannot be "chanceGain"/],
    [associationMatrix, { bins: 1 }, /`bins` must be a whole number of at least 2/],
    [associationMatrix, { target: 'Species' }, /There is no option "target"/],
  ])('%p refuses %j', async (verb, options, message) => {
    const error = await failureOf(verb(irisRows(), options));
    expect(error).toMatchObject({
      code: 'invalid-option',
      message: expect.stringMatching(message),
    });
  });
});
