import { discretize, loadTable, rankFeatures, toSql } from 'infogain';
import { markers } from '../support/markers.js';
import { times } from '../support/random.js';

async function valuesOf(data, options) {
  const table = await loadTable(data, options);
  const { x } = await table.toColumns(['x']);
  table.dispose();
  return Array.from(x);
}

describe.each([12, 500])('markers among %i numbers', (count) => {
  const numbers = times(count, (i) => (i === 1 ? 1e20 : i / 8));
  const x = numbers.map((number, i) => (i % 3 ? number : [...markers, ''][(i / 3) % 13]));
  const expected = numbers.map((number, i) => (i % 3 ? number : NaN));

  test('are missing, in columns and in rows', async () => {
    expect(await valuesOf({ x })).toEqual(expected);
    expect(await valuesOf(x.map((cell) => ({ x: cell })))).toEqual(expected);
  });

  test('may stand beside other text', async () => {
    const longer = [...x, ...times(30, (i) => i), '<5'];
    expect((await valuesOf({ x: longer })).at(-1)).toBeCloseTo(5);
  });

  test('leave a declared column its labels and its dates', async () => {
    const days = times(count, (i) => (i % 2 ? 20240615 : 'NA'));
    const firstOf = async (kind) =>
      (await valuesOf({ x: days }, { types: { x: kind } })).slice(0, 2);
    expect(await firstOf('categorical')).toEqual([null, '20240615']);
    expect(await firstOf('date')).toEqual([null, new Date('2024-06-15')]);
  });

  test('are warned of in a target', async () => {
    const y = times(count, (i) => (i % 4 ? i % 2 : 'NA'));
    const { warnings } = await rankFeatures({ numbers, y }, { target: 'y' });
    expect(warnings.find(({ code }) => code === 'target-markers').message).toContain(
      `"y" has a marker of missing values, such as "NA", in ${count / 4} rows`,
    );
  });
});

test('SQL takes just those labels for missing that the engine does', async () => {
  const labels = times(40, (i) => (i % 2 ? 'red' : 'blue'));
  const { model } = await discretize({ x: labels, y: labels }, { target: 'y', method: 'optimal' });
  const [, list] = /IS NULL OR .* IN \((.*?)\) THEN/.exec(toSql(model));
  const listed = list.split(', ').map((literal) => literal.slice(1, -1));
  expect(listed.toSorted()).toEqual(['', '-', ...markers].toSorted());
  const others = ['na', 'Null', 'None', '.', '#DIV/0!'];
  const values = await valuesOf({ x: [...labels, ...listed, ...others] });
  expect(values.slice(labels.length)).toEqual([...listed.map(() => null), ...others]);
});
