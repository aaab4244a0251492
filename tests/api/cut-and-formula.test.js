import fc from 'fast-check';
import { cutAttrs, informationGain, rankFeatures, toFormula } from 'infogain';
import { times } from '../support/random.js';
import { attributesOf, failureOf, irisRows } from '../support/tables.js';

const ranked = (...importances) =>
  importances.map((importance, i) => ({ attribute: `a${i}`, importance, rank: i + 1 }));

describe('cutAttrs', () => {
  test("gives iris's best two by rank, from a result in column order", async () => {
    const best = cutAttrs(await informationGain(irisRows(), { target: 'Species' }), { k: 2 });
    expect(toFormula(best, 'Species')).toBe('Species ~ Petal.Width + Petal.Length');
  });

  test.each([
    [{ k: 500 }, 100],
    [{ fraction: 0.29 }, 29],
    [{ fraction: 0.299 }, 29],
    [{ fraction: 0.001 }, 1],
    [{ threshold: 90 }, 10],
    [{ threshold: 100 }, 0],
  ])('%j of 100 keeps %i', (rule, count) => {
    expect(cutAttrs(ranked(...times(100, (i) => 100 - i)), rule)).toEqual(
      times(count, (i) => `a${i}`),
    );
  });

  test('cuts at the first of the biggest gaps, and keeps all if there is none', () => {
    expect(cutAttrs(ranked(0.9, 0.8, 0.5, 0.2), { biggestGap: true })).toEqual(['a0', 'a1']);
    expect(cutAttrs(ranked(1, 1), { biggestGap: true })).toEqual(['a0', 'a1']);
  });

  test.each([
    [ranked(1, 2), { threshold: 0 }, /falls with rank/],
    [ranked(1, 2), { biggestGap: true }, /falls with rank/],
    [ranked(1), {}, /exactly one/],
    [ranked(1), { k: 1, fraction: 1 }, /exactly one/],
    [ranked(1), { fraction: 29 }, /at most 1/],
    [Promise.resolve(), { k: 1 }, /awaited/],
  ])('refuses bad input, case %#', (list, rule, message) => {
    expect(() => cutAttrs(list, rule)).toThrow(message);
  });
});

describe('formulas', () => {
  const featuresOf = async (formula) =>
    attributesOf(await informationGain(irisRows(), { formula }));

  test('put backticks on the names that need them', () => {
    expect(toFormula(['unit price', 'a+b'], 'y')).toBe('y ~ `unit price` + `a+b`');
    expect(toFormula(['größe', '2020', '.', 'if', 'a`b'], 'my y')).toBe(
      '`my y` ~ größe + `2020` + `.` + `if` + `a\\`b`',
    );
  });

  test('name the target and the features', async () => {
    expect(await featuresOf('Species ~ .')).toHaveLength(4);
    expect(await featuresOf('Species~Petal.Width+`Sepal.Length`')).toEqual([
      'Petal.Width',
      'Sepal.Length',
    ]);
    expect(await featuresOf(' Species ~ . - Sepal.Width\n - Petal.Width ')).toEqual([
      'Sepal.Length',
      'Petal.Length',
    ]);
  });

  test('read back whatever toFormula writes', async () => {
    const names = fc.uniqueArray(
      fc.oneof(fc.string(), fc.string({ unit: 'binary', maxLength: 3 })),
      { minLength: 2, maxLength: 5 },
    );
    const roundTrip = async ([target, ...features]) => {
      const data = new Map([target, ...features].map((name) => [name, [0, 1]]));
      const ranking = await informationGain(data, { formula: toFormula(features, target) });
      expect([ranking.target.name, ...attributesOf(ranking)]).toEqual([target, ...features]);
    };
    await fc.assert(fc.asyncProperty(names, roundTrip), { seed: 1, numRuns: 200 });
  });

  test.each([
    ['Species', /"~"/],
    ['~ Petal.Width', /where a name should be/],
    ['Species ~', /ends where a name/],
    ['Species ~ Petal.Width * Sepal.Width', /"\*"/],
    ['Species ~ `Petal', /backtick/],
    ['Species ~ Petal.Widht', /Did you mean "Petal.Width"/],
    ['Species ~ Species', /cannot also be a feature/],
  ])('%s is refused', async (formula, message) => {
    expect((await failureOf(rankFeatures(irisRows(), { formula }))).message).toMatch(message);
  });
});
