import { entropy, loadTable, rankFeatures } from 'infogain';
import { everyFunction, noisyTable } from '../support/every-function.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const target = 'y';

test('200 calls at once all give the right answers', async () => {
  const large = noisyTable(12_000, 6, 1);
  const inputs = [noisyTable(100, 4, 2), large, await loadTable(large)];
  const runs = Object.values(everyFunction);
  const call = (i, options) =>
    runs[i % runs.length](inputs[i % inputs.length], options).then(({ call, ...result }) =>
      JSON.stringify(result),
    );

  const alone = [];
  for (let i = 0; i < runs.length * inputs.length; i++) alone.push(await call(i, { threads: 1 }));
  const together = await Promise.all(times(200, (i) => call(i, { threads: 1 + (i % 4) })));
  expect(together.map((result, i) => result === alone[i % alone.length])).toEqual(
    times(200, () => true),
  );
});

test('calls on one Table with different targets and binnings do not mix their bins', async () => {
  const data = noisyTable(20_000, 6);
  const table = await loadTable(data);
  const settings = [
    { target },
    { target: 'c0' },
    { target, binning: 'mdl' },
    { target, types: { c1: 'date' } },
    { target, score: 'cramersV' },
  ];
  const expected = await Promise.all(settings.map((options) => rankFeatures(data, options)));
  expect(await Promise.all(settings.map((options) => rankFeatures(table, options)))).toEqual(
    expected,
  );
  for (const [i, options] of settings.entries())
    expect(await rankFeatures(table, options)).toEqual(expected[i]);
});

describe('data that changes during a call', () => {
  const changeWhile = (data, change) =>
    rankFeatures(data, { target, onProgress: () => change(data) });

  test('gives some result if it is overwritten', async () => {
    const { features } = await changeWhile(noisyTable(200_000, 20), (data) =>
      Object.values(data).forEach((column) => column.fill(NaN, 1000)),
    );
    expect(features).toHaveLength(20);
  });

  test('gives an error if it is detached', async () => {
    const detach = ({ c39 }) => c39.length > 0 && structuredClone(c39, { transfer: [c39.buffer] });
    expect(await failureOf(changeWhile(noisyTable(200_000, 40), detach))).toMatchObject({
      code: 'invalid-data',
      column: 'c39',
    });
    expect(await entropy([1, 1])).toBe(0);
  });
});

describe('a progress callback', () => {
  const data = noisyTable(1000, 3);

  test('that throws rejects its own call and no other', async () => {
    const thrown = new Error('From the callback.');
    const onProgress = () => {
      throw thrown;
    };
    const [error, other] = await Promise.all([
      failureOf(rankFeatures(data, { target, onProgress })),
      rankFeatures(data, { target }),
    ]);
    expect(error).toBe(thrown);
    expect(other.features[0].attribute).toBe('c0');
  });

  test('may call the library again', async () => {
    let inner;
    const outer = await rankFeatures(data, {
      target,
      onProgress: () => (inner ??= rankFeatures(data, { target })),
    });
    expect(await inner).toEqual(outer);
  });
});
