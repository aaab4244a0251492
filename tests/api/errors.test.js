import { entropy, InfogainError, informationGain, jointEntropy, rankFeatures } from 'infogain';
import { failureOf, irisRows } from '../support/tables.js';

const target = 'Species';
const iris = irisRows();
const csc = { format: 'csc', shape: [2, 2], indptr: [0, 1, 2], indices: [0, 1], data: [1, 2] };
const rank =
  (data, options = { target: 'y' }) =>
  () =>
    rankFeatures(data, options);
const rankSparse = (change) => rank({ ...csc, ...change }, { target: [0, 1] });

test.each([
  [
    'an unknown target',
    rank(iris, { target: 'species' }),
    'unknown-column',
    /Did you mean "Species"/,
  ],
  ['an unknown feature', rank(iris, { target, features: ['Petal'] }), 'unknown-column', /"Petal"/],
  [
    'an unknown column in types',
    rank(iris, { target, types: { Specie: 'date' } }),
    'unknown-column',
    /`types`/,
  ],
  [
    'an unknown option',
    rank(iris, { target, treads: 1 }),
    'invalid-option',
    /Did you mean "threads"/,
  ],
  [
    'an unknown score',
    rank(iris, { target, score: 'infogain' }),
    'invalid-option',
    /Did you mean "infoGain"/,
  ],
  ['a bad thread count', rank(iris, { target, threads: 0.5 }), 'invalid-option', /whole number/],
  ['options that are a string', rank(iris, 'Species'), 'invalid-option', /object/],
  ['no options', () => informationGain(iris), 'invalid-option', /no target/],
  [
    'a formula and a target',
    rank(iris, { target, formula: 'Species ~ .' }),
    'invalid-option',
    /one or the other/,
  ],
  ['bins for labels', rank(iris, { target, targetBins: 3 }), 'invalid-option', /categorical/],
  ['a target of another length', rank(iris, { target: [1, 2] }), 'invalid-data', /unequal length/],
  [
    'columns of unequal length',
    rank({ x: [1], y: [1, 2] }),
    'invalid-data',
    /unequal length: "y" has 2 rows/,
  ],
  ['vectors of unequal length', () => jointEntropy([1], [1, 2]), 'invalid-data', /unequal length/],
  ['a ragged matrix', rank([[1, 2], [1]], { target: 'x0' }), 'invalid-data', /index 1 has 1 cell/],
  ['a row that is null', rank([{ x: 1, y: 1 }, null]), 'invalid-data', /index 1 is null/],
  [
    'a cell that is an object',
    rank({ x: [1, {}], y: [1, 2] }),
    'invalid-data',
    /"x" holds an object/,
  ],
  ['a column that is a number', rank({ x: 1, y: [1] }), 'invalid-data', /"x" must be an array/],
  ['a string', rank('https://example.org/iris.csv'), 'invalid-data', /readCsv/],
  ['a promise', rank(Promise.resolve(iris)), 'invalid-data', /await/],
  ['no rows', rank([]), 'no-rows', /no rows/],
  ['empty columns', rank({ x: [], y: [] }), 'no-rows', /no rows/],
  ['an empty vector', () => entropy([]), 'no-rows', /no rows/],
  ['no row with a target', rank({ x: [1], y: [null] }), 'no-rows', /missing in every row/],
  ['no features', rank({ y: [1] }), 'no-features', /no features/],
  ['a sparse format', rankSparse({ format: 'coo' }), 'invalid-data', /`format`/],
  ['a sparse shape', rankSparse({ shape: [2] }), 'invalid-data', /`shape`/],
  ['short indptr', rankSparse({ indptr: [0, 2] }), 'invalid-data', /`indptr`/],
  ['falling indptr', rankSparse({ indptr: [0, 3, 2] }), 'invalid-data', /`indptr`/],
  ['an index out of range', rankSparse({ indices: [0, 2] }), 'invalid-data', /`indices` holds 2/],
  [
    'a negative index by row',
    rankSparse({ format: 'csr', indices: [0, -1] }),
    'invalid-data',
    /`indices` holds -1/,
  ],
  ['a fractional index', rankSparse({ indices: [0, 0.5] }), 'invalid-data', /`indices`/],
  ['short data', rankSparse({ data: [1] }), 'invalid-data', /`data`/],
  ['too few names', rankSparse({ names: ['a'] }), 'invalid-data', /`names`/],
  ['repeated names', rankSparse({ names: ['a', 'a'] }), 'invalid-data', /named "a"/],
  ['too many rows', rankSparse({ shape: [2e9, 2] }), 'limit', /2,000,000,000 rows/],
  ['too many columns', rankSparse({ shape: [2, 1e8] }), 'limit', /columns/],
])('%s is a clear error, and the next call works', async (_, call, code, message) => {
  const error = await failureOf(call());
  expect(error).toBeInstanceOf(InfogainError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(await entropy([1, 2], { unit: 'bit' })).toBe(1);
});
