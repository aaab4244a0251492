import { entropy, featureSearch, InfogainError, selectFeatures } from 'infogain';
import { times } from '../support/random.js';
import { attributesOf, failureOf, irisRows } from '../support/tables.js';

const attributes = [...'abcd'];
const worth = { a: 1, b: -2, c: 3, d: -1 };
const evaluate = (subset) => subset.reduce((sum, name) => sum + worth[name], 0);
const tried = ({ all }) => all.map((entry) => entry.attributes.join('')).join(' ');
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const names = (count) => times(count, (i) => `n${i}`);

describe('modes', () => {
  test.each([
    [{}, 'a b c d ac bc cd abc acd'],
    [{ direction: 'backward' }, 'abcd bcd acd abd abc cd ad ac c a'],
    [{ mode: 'exhaustive' }, 'a b c d ab ac ad bc bd cd abc abd acd bcd abcd'],
    [{ mode: 'exhaustive', sizes: [4, 2, 2] }, 'ab ac ad bc bd cd abcd'],
    [{ mode: 'best-first' }, 'a b c d ac bc cd abc acd abcd bcd ab ad'],
  ])('%j', async (options, expected) => {
    const result = await featureSearch({ attributes, evaluate, ...options });
    expect(tried(result)).toBe(expected);
    expect(result.best).toEqual({ attributes: ['a', 'c'], score: 4 });
    expect(result.all.map(({ score }) => score)).toEqual(
      result.all.map((entry) => evaluate(entry.attributes)),
    );
    expect(await featureSearch({ ...result.call, evaluate })).toEqual(result);
  });

  test('best-first crosses a valley at which greedy stops', async () => {
    const scores = { a: 2, ab: 1, abc: 3 };
    const options = { attributes, evaluate: (subset) => scores[subset.join('')] ?? 0 };
    expect((await featureSearch(options)).best.score).toBe(2);
    expect((await featureSearch({ ...options, mode: 'best-first' })).best.score).toBe(3);
  });

  test('too many subsets are refused before any is evaluated, with the count', async () => {
    const fail = (count) =>
      failureOf(
        featureSearch({ attributes: names(count), evaluate: () => 'never', mode: 'exhaustive' }),
      );
    expect(await fail(40)).toMatchObject({
      code: 'limit',
      message: expect.stringContaining('1,099,511,627,775 subsets'),
    });
    expect((await fail(100_000)).code).toBe('limit');
  });
});

describe("the user's evaluator", () => {
  test('gets `data` untouched, may change its subset, and is left out of `call`', async () => {
    const data = new WeakMap();
    const seen = new Set();
    const result = await featureSearch({
      attributes: ['a', 'c', 'a'],
      data,
      signal: new AbortController().signal,
      evaluate: (subset, given) => (seen.add(given), evaluate(subset.splice(0))),
    });
    expect([...seen]).toHaveLength(1);
    expect(seen.has(data)).toBe(true);
    expect(tried(result)).toBe('a c ac');
    expect(result.call).toEqual({
      attributes: ['a', 'c'],
      mode: 'greedy',
      direction: 'forward',
      concurrency: 1,
    });
  });

  test.each([1, 3])('has %i in flight, and the order does not show', async (concurrency) => {
    let [flying, most] = [0, 0];
    const slowly = async (subset) => {
      most = Math.max(most, ++flying);
      await pause(4 - subset.length);
      flying--;
      return evaluate(subset);
    };
    const options = { attributes, mode: 'exhaustive', concurrency };
    expect(await featureSearch({ ...options, evaluate: slowly })).toEqual(
      await featureSearch({ ...options, evaluate }),
    );
    expect(most).toBe(concurrency);
  });

  test('may call the library, even for another search', async () => {
    const { best } = await featureSearch({
      attributes,
      concurrency: 4,
      evaluate: async (subset) =>
        (await entropy([1, 1])) +
        (await featureSearch({ attributes: subset, evaluate })).best.score,
    });
    expect(best).toEqual({ attributes: ['a', 'c'], score: 4 });
  });

  test('rejects the call by throwing, and is then called no more', async () => {
    const cause = new Error('no convergence');
    let calls = 0;
    const failing = async (subset) => {
      calls++;
      if (subset.join('') === 'ab') throw cause;
      await pause(1);
      return 0;
    };
    const error = await failureOf(
      featureSearch({ attributes, evaluate: failing, mode: 'exhaustive', concurrency: 2 }),
    );
    await pause(30);
    expect(error).toBeInstanceOf(InfogainError);
    expect(error).toMatchObject({ code: 'evaluator-failed', cause });
    expect(error.message).toContain('["a", "b"]: no convergence');
    expect(calls).toBeLessThanOrEqual(6);
  });

  test.each([undefined, '1', null])('may not give %p', async (score) => {
    const error = await failureOf(featureSearch({ attributes, evaluate: () => score }));
    expect(error.message).toMatch(/must give a number.*\["a"\]/);
  });

  test('NaN never wins, and every score survives JSON', async () => {
    const scores = { a: NaN, b: -Infinity, c: -0 };
    const result = await featureSearch({
      attributes,
      evaluate: (subset) => scores[subset.join('')] ?? NaN,
    });
    expect(result.best).toEqual({ attributes: ['c'], score: 0 });
    expect(result.all.slice(0, 2).map(({ score }) => score)).toEqual([null, -Number.MAX_VALUE]);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    const error = await failureOf(featureSearch({ attributes, evaluate: () => NaN }));
    expect(error.code).toBe('evaluator-failed');
  });

  test.each([
    ['never answers', () => new Promise(() => {})],
    ['never waits', () => 0],
  ])('is aborted though it %s', async (_, stubborn) => {
    const controller = new AbortController();
    let calls = 0;
    const error = await failureOf(
      featureSearch({
        attributes: names(22),
        mode: 'exhaustive',
        signal: controller.signal,
        evaluate() {
          if (calls++ === 0) setTimeout(() => controller.abort('enough'));
          return stubborn();
        },
      }),
    );
    const before = calls;
    await pause(30);
    expect([error, calls]).toEqual(['enough', before]);
  });

  test('has its progress reported', async () => {
    const reports = [];
    const onProgress = (progress) => reports.push(progress);
    await featureSearch({ attributes, evaluate, mode: 'exhaustive', onProgress });
    expect(reports).toEqual(times(15, (i) => ({ phase: 'searching', done: i + 1, total: 15 })));
  });
});

describe("'cfs'", () => {
  const options = { data: irisRows(), target: 'Species', evaluate: 'cfs' };

  test.each([{}, { adjust: false, binning: 'mdl' }])(
    'agrees with selectFeatures: %j',
    async (more) => {
      const selection = await selectFeatures(irisRows(), {
        target: 'Species',
        method: 'cfs',
        ...more,
      });
      for (const plan of [
        { mode: 'best-first' },
        { mode: 'exhaustive' },
        { direction: 'backward' },
      ]) {
        const { best } = await featureSearch({ ...options, ...more, ...plan });
        expect(best.attributes).toEqual(attributesOf(selection).sort());
        expect(best.score).toBeCloseTo(selection.merit, 12);
      }
    },
  );

  test('scores one column by its symmetrical uncertainty', async () => {
    const { all } = await featureSearch({ ...options, adjust: false });
    expect(all.slice(0, 4).map(({ score }) => score)).toEqual(
      [0.4155563, 0.2452743, 0.8571872, 0.8705214].map((score) => expect.closeTo(score, 6)),
    );
  });
});

test.each([
  [undefined, /no `evaluate`/],
  [{ evaluate }, /no `attributes`/],
  [{ evaluate, attributes: [] }, /is empty/],
  [{ evaluate, attributes, sizes: [2] }, /exhaustive/],
  [{ evaluate, attributes, mode: 'exhaustive', sizes: [5] }, /holds 5.*4 attributes/],
  [{ evaluate, attributes, mode: 'bestfirst' }, /Did you mean "best-first"/],
  [{ evaluate, attributes, concurrency: 0 }, /`concurrency` must be/],
  [{ evaluate: 'adjustedr2' }, /Did you mean "adjustedR2"/],
  [{ evaluate: 'cfs', target: 'Species' }, /no `data`/],
  [{ evaluate: 'adjustedR2', data: irisRows() }, /no target/],
  [{ evaluate: 'cfs', data: irisRows(), target: 'Species', attributes: ['Petal'] }, /"Petal"/],
])('refuses bad options %#', async (options, message) => {
  const error = await failureOf(featureSearch(options));
  expect(error).toBeInstanceOf(InfogainError);
  expect(error.message).toMatch(message);
});
