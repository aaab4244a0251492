import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { failureOf } from '../support/tables.js';

const cwd = fileURLToPath(new URL('../..', import.meta.url));

async function outputOf(name, ...args) {
  const command = [`examples/${name}.js`, ...args];
  return (await promisify(execFile)(process.execPath, command, { cwd })).stdout;
}

test('classify-iris keeps the petals, and gets nine in ten right', async () => {
  const output = await outputOf('classify-iris');
  expect(output).toMatch(/Kept: Petal\.\w+, Petal\.\w+\n/);
  expect(Number(/Right: (\d+) of 50/.exec(output)[1])).toBeGreaterThanOrEqual(45);
});

test('rank-csv prints a ranking, or what went wrong', async () => {
  expect(await outputOf('rank-csv', 'tests/fixtures/iris.csv')).toMatch(
    /Target: Species.*Petal\.Width.*0\.9554.*Petal\.Length.*Sepal\.Length.*Sepal\.Width/s,
  );
  const failure = await failureOf(outputOf('rank-csv', 'tests/fixtures/iris.csv', 'species'));
  expect([failure.code, failure.stderr]).toEqual([1, expect.stringContaining('"Species"?')]);
});

test('bag-of-words keeps the telling terms', async () => {
  const output = await outputOf('bag-of-words');
  expect(output).toContain('terms: free, win');
  expect(output).toContain('2 x 2: indptr 0,2,2; indices 0,1; data 1,2');
});

test('best-regression finds the full model', async () => {
  const output = await outputOf('best-regression');
  expect(output).toContain('0.862705 Sepal.Width, Petal.Length, Petal.Width, Species');
  expect(output).toContain(
    'Best: Sepal.Length ~ Sepal.Width + Petal.Length + Petal.Width + Species',
  );
});

test('search-on-workers scores every subset', async () => {
  expect(await outputOf('search-on-workers')).toMatch(/Best of 15: .*Petal.*\nAccuracy: 0\.9[5-9]/);
});
