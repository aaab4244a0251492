import { engineInfo, informationGain, loadTable, rankFeatures, readCsv, shutdown } from 'infogain';
import { everyFunction, noisyTable } from '../support/every-function.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const target = 'y';
const memory = async () => (await engineInfo()).memory;

/** A wide table that costs the test no memory: every feature is one array. */
const repeated = ({ c0, y }, count) => ({
  ...Object.fromEntries(times(count, (i) => [`c${i}`, c0])),
  y,
});

beforeEach(shutdown);

test('a Table tells of its columns, gives them back, and says when it has been disposed', async () => {
  const table = await loadTable(
    { n: [1, null], s: [null, 'a'], d: [new Date(5), null], left: [1, 2] },
    { features: ['n', 's', 'd'] },
  );
  expect(table).toMatchObject({
    rows: 2,
    warnings: [],
    columns: [
      { name: 'n', kind: 'numeric', missing: 1 },
      { name: 's', kind: 'categorical', missing: 1 },
      { name: 'd', kind: 'date', missing: 1 },
    ],
  });
  expect(await table.toColumns()).toEqual({
    n: Float64Array.of(1, NaN),
    s: [null, 'a'],
    d: [new Date(5), null],
  });
  expect(await table.toColumns(['s', 'n'], { rows: [1, 0, 1] })).toEqual({
    s: ['a', null, 'a'],
    n: Float64Array.of(NaN, 1, NaN),
  });
  expect(await failureOf(table.toColumns(['s'], { rows: [2] }))).toMatchObject({
    code: 'invalid-option',
  });
  expect(await failureOf(table.toColumns(['m']))).toMatchObject({ code: 'unknown-column' });

  table.dispose();
  table.dispose();
  expect(await failureOf(rankFeatures(table, { target: 's' }))).toMatchObject({
    code: 'table-disposed',
  });
});

test('a Table that is never disposed is freed when it is collected', async () => {
  const before = (await memory()).used;
  await loadTable(noisyTable(100_000, 10), { threads: 1 }).then(async () =>
    expect((await memory()).used - before).toBeGreaterThan(8e6),
  );
  let held = Infinity;
  for (let tries = 0; tries < 50 && held > 1e6; tries++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 10));
    held = (await memory()).used - before;
  }
  expect(held).toBeLessThan(1e6);
});

test('10,000 mixed calls, failed and aborted ones among them, leave memory flat', async () => {
  const data = { ...noisyTable(60, 3), label: times(60, (i) => `k${i % 4}`) };
  const runs = Object.values(everyFunction);
  const aborted = (run) => {
    const controller = new AbortController();
    return failureOf(
      run(data, { signal: controller.signal, onProgress: () => controller.abort() }),
    );
  };
  const kinds = [
    (run) => run(data),
    aborted,
    () => failureOf(rankFeatures({ ...data, y: times(60, () => null) }, { target })),
    () => failureOf(readCsv('a,b\n"1,2\n')),
    async (run) => {
      const table = await loadTable(data);
      await run(table);
      table.dispose();
    },
    async () => (await readCsv('a,b\n1,x\n')).dispose(),
    (run) => run(data, { threads: 1 }),
  ];
  const makeCalls = async (count) => {
    for (let i = 0; i < count; i += 10)
      await Promise.all(
        times(10, (j) => kinds[(i + j) % kinds.length](runs[(i + j) % runs.length])),
      );
    return memory();
  };

  const warm = await makeCalls(500);
  const after = await makeCalls(10_000);
  expect(after.used - warm.used).toBeLessThan(10_000);
  expect(after.reserved - warm.reserved).toBeLessThan(8e6);
});

test('columns are ranked in a few megabytes, however many there are', async () => {
  const { features } = await informationGain(repeated(noisyTable(100_000, 1), 1000), {
    target,
    threads: 2,
  });
  expect(new Set(features.map(({ importance }) => importance)).size).toBe(1);
  expect((await memory()).reserved).toBeLessThan(50e6);
});

test('the heap grows past 2 GB under working threads, and Tables survive its running out', async () => {
  const data = noisyTable(1_000_000, 2);
  const expected = await rankFeatures(data, { target });
  const [table, ...rankings] = await Promise.all([
    loadTable(repeated(data, 300)),
    ...times(12, () => rankFeatures(data, { target })),
  ]);
  expect((await memory()).used).toBeGreaterThan(2 ** 31);
  expect(rankings).toEqual(times(12, () => expected));

  expect(await failureOf(loadTable(repeated(data, 300)))).toMatchObject({ code: 'out-of-memory' });
  const { features } = await rankFeatures(table, { target, features: ['c299'] });
  expect(features[0].infoGain).toBe(expected.features[0].infoGain);
  expect(await rankFeatures(data, { target })).toEqual(expected);
});
