import { readFileSync } from 'node:fs';
import { applyDiscretizer, discretize, fitDiscretizer, informationGain, loadTable } from 'infogain';
import { times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { failureOf, irisRows } from '../support/tables.js';

const target = 'Species';
const modelOf = async (x, options) => (await discretize({ x }, options)).model.columns[0];

describe('MDL on iris', () => {
  test('gives the published cuts and labels, and leaves the target as it was', async () => {
    const { data, names, model, warnings } = await discretize(irisRows(), { target });
    expect(names.map((name) => data[name][0])).toEqual([
      '(-Inf,5.55]',
      '(3.35, Inf]',
      '(-Inf,2.45]',
      '(-Inf,0.8]',
      'setosa',
    ]);
    expect(model).toMatchObject({
      ...JSON.parse(
        readFileSync(new URL('../fixtures/discretizer-v1.json', import.meta.url), 'utf8'),
      ),
      version: 2,
    });
    expect(warnings).toEqual([]);
  });

  test('scores the same once discretized', async () => {
    const { data } = await discretize(irisRows(), { target });
    expect(await informationGain(data, { target })).toEqual(
      await informationGain(irisRows(), { target }),
    );
  });

  test('cuts only the features, and bins rows that have no target', async () => {
    const rows = [...irisRows(), { 'Petal.Width': 9 }];
    const { data, model } = await discretize(rows, { formula: 'Species ~ Petal.Width' });
    expect(model.columns.map(({ name, cuts }) => [name, cuts])).toEqual([
      ['Petal.Width', [0.8, 1.75]],
    ]);
    expect([data['Petal.Width'][150], data['Sepal.Width'][0]]).toEqual(['(1.75, Inf]', 3.5]);
  });
});

describe('unsupervised cuts', () => {
  test.each([
    [[...times(8, () => 0), 1, 2], 3, [0.5, 1.5]],
    [[0, 1, ...times(8, () => 2)], 3, [0.5, 1.5]],
    [times(1000, (i) => Math.min(i, 100)), 5, [24.5, 49.5, 74.5, 99.5]],
    [[-1, -1, 1, 1], 3, [0]],
    [[7, 7, null], 3, []],
  ])('by equal frequency, case %#', async (x, bins, cuts) => {
    expect((await modelOf(x, { method: 'equalFrequency', bins })).cuts).toEqual(cuts);
  });

  test('by equal width span the finite range', async () => {
    const { data, model } = await discretize(
      { x: [-Infinity, 0, 0.3, 1, null] },
      { method: 'equalWidth', bins: 10 },
    );
    expect(model.columns[0].cuts).toEqual([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
    expect(data.x).toEqual(['(-Inf,0.1]', '(-Inf,0.1]', '(0.2,0.3]', '(0.9, Inf]', null]);
  });

  test('may be given, for all columns or for each', async () => {
    const data = { a: [1, 5], b: [2, 9], c: ['u', 'v'] };
    expect((await discretize(data, { method: 'custom', cuts: [Infinity, 5, 1] })).data).toEqual({
      a: ['(-Inf,1]', '(1,5]'],
      b: ['(1,5]', '(5, Inf]'],
      c: ['u', 'v'],
    });
    expect((await discretize(data, { method: 'custom', cuts: { b: [] } })).data).toEqual({
      ...data,
      b: ['(-Inf, Inf]', '(-Inf, Inf]'],
    });
    expect(await failureOf(discretize(data, { cuts: { c: [1] } }))).toMatchObject({
      code: 'invalid-option',
      column: 'c',
    });
  });

  test.each([
    [{ bins: 3 }, /`bins` needs/],
    [{ method: 'custom' }, /`cuts`/],
    [{ method: 'custom', cuts: [NaN] }, /cuts\[0\]/],
    [{}, /no target/],
    [{ method: 'equalWidth', bins: 1e9 }, /limit/],
  ])('%j is refused', async (options, message) => {
    expect((await failureOf(discretize({ x: [1, 2] }, options))).message).toMatch(message);
  });
});

describe('labels', () => {
  const labelsOf = async (x, bins) => (await modelOf(x, { method: 'equalFrequency', bins })).labels;

  test('have six digits', async () => {
    expect(await labelsOf([1 / 3, 1], 2)).toEqual(['(-Inf,0.666667]', '(0.666667, Inf]']);
  });

  test('have more where a value would seem to be on the wrong side', async () => {
    const x = [1 + 1e-9, 1 + 2e-9, 1 + 3e-9];
    const shown = (await labelsOf(x, 3)).slice(1).map((label) => parseFloat(label.slice(1)));
    expect(x[0] <= shown[0] && shown[0] < x[1] && x[1] <= shown[1] && shown[1] < x[2]).toBe(true);
  });

  test('are distinct even with no value between the cuts', async () => {
    const { labels } = await modelOf([0, 2], { cuts: [1.0000001, 1.0000002, 1.0000003] });
    expect(labels).toEqual([
      '(-Inf,1]',
      '(1,1.0000002]',
      '(1.0000002,1.0000003]',
      '(1.0000003, Inf]',
    ]);
  });

  test('show dates as dates', async () => {
    expect(await labelsOf([new Date('2024-03-01'), new Date('2024-03-02')], 2)).toEqual([
      '(-Inf,2024-03-01]',
      '(2024-03-01, Inf]',
    ]);
    expect(
      (await labelsOf([new Date('2024-03-01T10:00Z'), new Date('2024-03-01T11:00Z')], 2))[0],
    ).toBe('(-Inf,2024-03-01T10:30]');
  });
});

describe('a saved model', () => {
  const saved = () =>
    JSON.parse(readFileSync(new URL('../fixtures/discretizer-v1.json', import.meta.url), 'utf8'));
  const row = {
    'Sepal.Length': -100,
    'Sepal.Width': 3.35,
    'Petal.Length': '1e9',
    'Petal.Width': null,
    note: 'new',
  };

  test('bins new rows, with the outer bins taking values outside its range', async () => {
    expect((await applyDiscretizer([row], saved())).data).toEqual({
      'Sepal.Length': ['(-Inf,5.55]'],
      'Sepal.Width': ['(2.95,3.35]'],
      'Petal.Length': ['(4.75, Inf]'],
      'Petal.Width': [null],
      note: ['new'],
    });
  });

  test('gives the rows it was made from the same bins', async () => {
    const result = await discretize(irisRows(), { target });
    expect((await applyDiscretizer(irisRows(), saved())).data).toEqual(result.data);
    expect(await applyDiscretizer(irisRows(), result.model)).toEqual(result);
  });

  test('may have no columns', async () => {
    expect((await applyDiscretizer({ a: ['x'] }, { version: 1, columns: [] })).data).toEqual({
      a: ['x'],
    });
  });

  test('needs each of its columns', async () => {
    const { 'Sepal.Width': width, ...others } = row;
    expect(await failureOf(applyDiscretizer([others], saved()))).toMatchObject({
      code: 'unknown-column',
      column: 'Sepal.Width',
    });
  });

  test.each([
    [{ version: 3, columns: [] }, /newer/],
    ['{}', /JSON.parse/],
    [{ columns: [] }, /version/],
    [{ version: 1, columns: [null] }, /name/],
    [{ version: 1, columns: [{ name: 'a', cuts: [2, 1], labels: ['x', 'y', 'z'] }] }, /rising/],
    [{ version: 1, columns: [{ name: 'a', cuts: [null], labels: ['x', 'y'] }] }, /finite/],
    [{ version: 1, columns: [{ name: 'a', cuts: [1], labels: ['x'] }] }, /labels/],
    [{ version: 1, columns: [{ name: 'a', cuts: [1], labels: Array(2) }] }, /labels/],
    [{ version: 1, columns: [{ name: 'a', cuts: Array(1), labels: ['x', 'y'] }] }, /finite/],
    [
      { version: 2, columns: [{ name: 'a', cuts: [], labels: ['x'], format: { decimal: ';' } }] },
      /format.decimal/,
    ],
  ])('%j is refused', async (model, message) => {
    expect(await failureOf(applyDiscretizer([row], model))).toMatchObject({
      code: 'invalid-model',
      message: expect.stringMatching(message),
    });
  });
});

describe('fitDiscretizer', () => {
  test.each([
    { target },
    { target, method: 'auto', positive: 'setosa' },
    { target, method: 'optimal', special: { 'Petal.Width': [0.2] } },
    { cuts: [2, 5] },
  ])('gives only the model and warnings of discretize: %j', async (options) => {
    const { model, warnings } = await discretize(irisRows(), options);
    expect(await fitDiscretizer(irisRows(), options)).toEqual({ model, warnings });
  });

  test('does so for a sparse matrix, and takes no `as`', async () => {
    const matrix = toSparse(
      times(40, (i) => [i % 2 ? i : 0, i % 3]),
      'csr',
    );
    const options = { target: times(40, (i) => i % 2) };
    const { model } = await fitDiscretizer(matrix, options);
    expect(model.columns[0].cuts).toEqual([0.5]);
    expect(model).toEqual((await discretize(matrix, options)).model);
    const error = await failureOf(fitDiscretizer(matrix, { ...options, as: 'index' }));
    expect(error.message).toMatch(/no option "as"/);
  });
});

test.each(['csc', 'csr'])(
  'a %s matrix gives bin numbers counted from the bin of zero',
  async (format) => {
    const matrix = toSparse(
      [
        [-5, 0, 7],
        [0, 0.5, 0],
        [3, NaN, 8],
        [9, 2, 0],
      ],
      format,
    );
    const options = { cuts: [-1, 1, 4], features: ['x0', 'x1'] };
    const expected = toSparse(
      [
        [-1, 0, 7],
        [0, 0, 0],
        [1, NaN, 8],
        [2, 1, 0],
      ],
      format,
    );
    for (const data of [matrix, await loadTable(matrix)]) {
      expect((await discretize(data, options)).data).toEqual({
        ...expected,
        names: ['x0', 'x1', 'x2'],
      });
    }
  },
);

test('a column named __proto__ comes back as an ordinary one', async () => {
  const { data, names } = await discretize(
    new Map([
      ['2020', [1]],
      ['__proto__', [2]],
      ['2019', ['a']],
    ]),
    { cuts: [] },
  );
  expect(names).toEqual(['2020', '__proto__', '2019']);
  expect(Object.getOwnPropertyDescriptor(data, '__proto__').value).toEqual(['(-Inf, Inf]']);
});
