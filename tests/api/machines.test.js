import { jest } from '@jest/globals';
import { engineInfo, loadTable, rankFeatures, rankStability, shutdown } from 'infogain';
import { noisyTable } from '../support/every-function.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const [fs, os, node, threads] = ['fs', 'os', 'process', 'worker_threads'].map((name) =>
  process.getBuiltinModule(`node:${name}`),
);
const data = noisyTable(100_000, 20);
const target = 'y';
const describeThreaded = ENGINE_BUILD === 'threaded' ? describe : describe.skip;

/** Runs `prelude` ahead of the script of every engine's worker. */
function startWorkersWith(prelude) {
  const { Worker } = threads;
  jest
    .spyOn(threads, 'Worker')
    .mockImplementation((script, options) => new Worker(`${prelude};${script}`, options));
}

const refuseSharedMemoryOver = (megabytes) =>
  startWorkersWith(`WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(size) {
      if (size.shared && size.maximum > ${megabytes * 16}) throw new RangeError('Out of memory');
      super(size);
    }
  }`);

beforeEach(shutdown);
afterEach(() => jest.restoreAllMocks());

describeThreaded('a device that refuses 4 GB of shared memory', () => {
  let expected;
  beforeAll(async () => (expected = await rankFeatures(data, { target })));

  test('gets threads with less, and an error for a Table that does not fit', async () => {
    refuseSharedMemoryOver(300);
    const wide = Object.fromEntries(times(400, (i) => [`c${i}`, data.c0]));
    expect((await failureOf(loadTable(wide))).code).toBe('out-of-memory');
    expect(await rankFeatures(data, { target, threads: 2 })).toEqual(expected);
    expect((await engineInfo()).reason ?? '').not.toMatch(/shared memory/);
  });

  test('gets the serial build if it refuses any', async () => {
    refuseSharedMemoryOver(0);
    const [ranking, info] = await Promise.all([
      rankFeatures(data, { target, threads: 2 }),
      engineInfo(),
    ]);
    expect(ranking).toEqual(expected);
    expect(info).toMatchObject({ threads: 1, reason: expect.stringMatching(/device refused/) });
  });
});

describeThreaded('a machine of 96 cores', () => {
  function withControlFiles(files) {
    const { readFileSync } = fs;
    jest.spyOn(fs, 'readFileSync').mockImplementation((path, ...rest) => {
      if (!String(path).startsWith('/sys/fs/cgroup/')) return readFileSync(path, ...rest);
      return files[path.slice(15)] ?? readFileSync('');
    });
  }

  beforeEach(() => {
    jest.spyOn(os, 'availableParallelism').mockReturnValue(96);
    jest.spyOn(node, 'constrainedMemory').mockReturnValue(0);
  });

  test.each([
    [{}, 64],
    [{ 'cpu.max': 'max 100000\n' }, 64],
    [{ 'cpu.max': '250000 100000\n' }, 3],
    [{ 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 64],
    [{ 'cpu/cpu.cfs_quota_us': '50000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 1],
  ])('in a container with %j uses up to %i threads', async (files, count) => {
    withControlFiles(files);
    expect((await engineInfo()).threads).toBe(count);
  });

  test('in a container with 256 MB uses up to 4', async () => {
    withControlFiles({});
    node.constrainedMemory.mockReturnValue(256 << 20);
    expect((await engineInfo()).threads).toBe(4);
  });

  test('starts a few threads for a 16 MB table, and more for long work', async () => {
    withControlFiles({});
    // The engine's worker tells of each thread that it starts.
    const channel = new BroadcastChannel('threads');
    let started = 0;
    channel.onmessage = () => started++;
    startWorkersWith(`{
      const channel = new BroadcastChannel('threads');
      process.on('worker', () => channel.postMessage(0));
    }`);
    try {
      await rankFeatures(data, { target });
      await engineInfo();
      expect(started).toBeGreaterThan(0);
      expect(started).toBeLessThanOrEqual(16);

      const controller = new AbortController();
      const onProgress = () => started > 8 && controller.abort('grown');
      const options = {
        target,
        resamples: 100_000,
        threads: 12,
        signal: controller.signal,
        onProgress,
      };
      expect(await failureOf(rankStability(data, options))).toBe('grown');
    } finally {
      channel.close();
    }
  });
});
