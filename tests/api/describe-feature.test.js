import { describeFeature, rankFeatures } from 'infogain';
import { times } from '../support/random.js';
import { byAttribute, failureOf, irisRows } from '../support/tables.js';

const describeX = (x, y, options) =>
  describeFeature({ x, y }, { target: 'y', feature: 'x', ...options });

test('a numeric column has the scores of the ranking, and its classes by bin and by bar', async () => {
  const description = await describeFeature(irisRows(), {
    target: 'Species',
    feature: 'Petal.Width',
  });
  const { importance, rank, ...facts } = byAttribute(
    await rankFeatures(irisRows(), { target: 'Species' }),
  )['Petal.Width'];
  expect(description).toMatchObject({ ...facts, qValue: facts.pValue });
  expect(description.bins).toEqual([
    { label: '(-Inf,0.8]', counts: [50, 0, 0] },
    { label: '(0.8,1.75]', counts: [0, 49, 5] },
    { label: '(1.75, Inf]', counts: [0, 1, 45] },
  ]);
  const { feature, target, joint, conditional } = description.entropies;
  expect([feature + target - joint, target - conditional]).toEqual([
    expect.closeTo(0.955436, 6),
    expect.closeTo(0.955436, 6),
  ]);

  const { edges, counts } = description.histogram;
  expect([edges.length, edges[0], edges[30]]).toEqual([31, 0.1, 2.5]);
  expect([0, 1, 2].map((code) => counts.reduce((sum, bar) => sum + bar[code], 0))).toEqual([
    50, 50, 50,
  ]);
  expect(JSON.parse(JSON.stringify(description))).toStrictEqual(description);
});

test('labels come largest first, then the rest together, with missing values last', async () => {
  const { bins, otherLevels, histogram } = await describeX(
    [...'dcbbb', null, 'a'],
    [...'pqppqqp'],
    { maxLevels: 2 },
  );
  expect(bins).toMatchObject([
    { label: 'b', counts: [2, 1] },
    { label: 'a', counts: [1, 0] },
    { label: null, counts: [0, 1] },
  ]);
  expect([otherLevels, histogram]).toMatchObject([{ levels: 2, counts: [1, 1] }, undefined]);
});

test('whole numbers get whole bars, and infinities join the outer ones', async () => {
  const { histogram } = await describeX([1, 2, 2, 3, Infinity, null], [...'ppqqqq']);
  expect(histogram).toEqual({
    edges: [0.5, 1.5, 2.5, 3.5],
    counts: [
      [1, 0],
      [1, 1],
      [0, 2],
    ],
  });
});

test('numbers that are not binned are listed in rising order', async () => {
  const { bins } = await describeX([3, 1.5, 3], [...'pqp'], { binning: 'none' });
  expect(bins.map(({ label }) => label)).toEqual(['1.5', '3']);
});

test('a column with no values has only the missing level', async () => {
  const { bins, histogram } = await describeX(
    times(4, () => null),
    [...'ppqq'],
  );
  expect([bins, histogram]).toMatchObject([[{ label: null, counts: [2, 2] }], undefined]);
});

test('it needs a feature', async () => {
  expect((await failureOf(describeFeature(irisRows(), { target: 'Species' }))).message).toMatch(
    /`feature`/,
  );
});
