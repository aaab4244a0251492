import { rankFeatures, rankStability } from 'infogain';
import { seeded, times } from '../support/random.js';
import { attributesOf, byAttribute, irisRows } from '../support/tables.js';

const target = 'Species';

test("iris's petals are always the top two, and a row number never counts", async () => {
  const ranking = await rankStability(
    irisRows().map((row, id) => ({ id, ...row })),
    { target, k: 2 },
  );
  expect(
    ranking.features.map(({ attribute, importance, rankInterval }) => [
      attribute,
      importance,
      rankInterval,
    ]),
  ).toEqual([
    ['Petal.Length', 1, [1, 2]],
    ['Petal.Width', 1, [1, 2]],
    ['id', 0, [5, 5]],
    ['Sepal.Length', 0, expect.any(Array)],
    ['Sepal.Width', 0, expect.any(Array)],
  ]);
  expect(ranking.warnings).toMatchObject([{ code: 'identifier' }]);
});

test('noise is seldom counted, even with room in the top k', async () => {
  const random = seeded(2);
  const y = times(400, () => random.below(2));
  const data = {
    ...Object.fromEntries(times(8, (i) => [`n${i}`, y.map(random.normal)])),
    signal: y.map((code) => 2 * code + random.normal()),
  };
  const ranking = await rankStability(data, { target: y });
  expect(attributesOf(ranking)[0]).toBe('signal');
  expect(ranking.features.map(({ importance }) => Math.round(importance))).toEqual([
    1,
    ...times(8, () => 0),
  ]);
});

test('it tends to the mean over every stratified half', async () => {
  const data = { a: [1, 2, 3, 7, 5, 6, 4, 8], b: [...'xxyxyyxz'], c: [1, 1, 2, 2, 2, 3, 3, 1] };
  const y = [...'ppppqqqq'];
  const pairs = [
    [0, 1],
    [0, 2],
    [0, 3],
    [1, 2],
    [1, 3],
    [2, 3],
  ];
  const firsts = { a: 0, b: 0, c: 0 };
  for (const rows of pairs.flatMap((p) => pairs.map((q) => [...p, ...q.map((row) => row + 4)]))) {
    const half = Object.fromEntries(
      Object.entries({ ...data, y }).map(([name, values]) => [
        name,
        rows.map((row) => values[row]),
      ]),
    );
    firsts[attributesOf(await rankFeatures(half, { target: 'y' }))[0]] += 1 / 36;
  }

  const seen = { a: 0, b: 0, c: 0 };
  for (let seed = 0; seed < 600; seed++) {
    const { features } = await rankStability(data, { target: y, resamples: 1, seed });
    seen[features.find(({ medianRank }) => medianRank === 1).attribute] += 1 / 600;
  }
  for (const name of Object.keys(data))
    expect(Math.abs(seen[name] - firsts[name])).toBeLessThan(0.06);
});

test('the seed alone decides the halves', async () => {
  const rows = irisRows().flatMap((row) => [{ ...row, Species: null }, row]);
  const run = async (data, options) =>
    byAttribute(await rankStability(data, { target, k: 1, ...options }));
  const first = await run(irisRows(), { threads: 1 });
  expect(await run(rows, { threads: 2 })).toEqual(first);
  expect(await run(irisRows(), { seed: 99 })).not.toEqual(first);
});
