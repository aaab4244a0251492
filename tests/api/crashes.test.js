import { engineInfo, loadTable, rankFeatures, rankStability, shutdown } from 'infogain';
import { noisyTable } from '../support/every-function.js';
import { attributesOf, failureOf, irisRows } from '../support/tables.js';

const threads = process.getBuiltinModule('node:worker_threads');
const { Worker } = threads;
const data = noisyTable(40_000, 12);

function replaceNextWorker(make) {
  threads.Worker = function (...args) {
    threads.Worker = Worker;
    return make(...args);
  };
}

/** Starts the next engine with `prelude` ahead of its script, and resolves to its worker. */
function startEngineWith(prelude) {
  return new Promise((resolve) => {
    replaceNextWorker((script, options) => {
      const changed = `${prelude};${script}`;
      const worker = new Worker(changed, {
        ...options,
        workerData: { ...options.workerData, script: changed },
      });
      resolve(worker);
      return worker;
    });
  });
}

const endless = (options) => rankStability(data, { target: 'y', resamples: 100_000, ...options });

async function expectFreshStart() {
  expect(attributesOf(await rankFeatures(irisRows(), { target: 'Species' }))[0]).toBe(
    'Petal.Width',
  );
}

beforeEach(shutdown);
afterEach(() => (threads.Worker = Worker));

test('engineInfo says what the engine runs with, and why on one thread', async () => {
  const info = await engineInfo();
  expect(info).toMatchObject({ simd: true, version: expect.stringMatching(/^\d+\.\d+\.\d+/) });
  if (ENGINE_BUILD === 'serial')
    expect(info).toMatchObject({
      threads: 1,
      reason: expect.stringMatching(/HTTPS or from localhost.*Cross-Origin-Opener-Policy/),
    });
  else
    expect(info.threads).toBeLessThanOrEqual(
      process.getBuiltinModule('node:os').availableParallelism(),
    );
});

test('a dead worker rejects every pending call, and its Tables say they are lost', async () => {
  const started = startEngineWith('');
  const table = await loadTable(irisRows());
  const worker = await started;
  const errors = await Promise.all(
    [
      endless({ onProgress: () => worker.terminate() }),
      endless(),
      endless(),
      endless(),
      endless(),
    ].map(failureOf),
  );
  for (const error of errors)
    expect(error).toMatchObject({
      code: 'engine-failed',
      message: expect.stringContaining('exited'),
    });
  await expectFreshStart();
  expect(await failureOf(rankFeatures(table, { target: 'Species' }))).toMatchObject({
    code: 'table-lost',
  });
  expect(await failureOf(table.toColumns())).toMatchObject({ code: 'table-lost' });
});

test('a trap in the middle of the work is reported with its cause', async () => {
  // The engine reads this clock from inside WebAssembly, and the module here does nothing but trap.
  startEngineWith(`{
    const bytes = Buffer.from('0061736d01000000010401600000030201000705010174' + '00000a05010300000b', 'hex');
    const trap = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.t;
    const now = performance.now.bind(performance);
    let reads = 0;
    performance.now = () => (++reads > 300 && trap(), now());
  }`);
  expect(await failureOf(endless())).toMatchObject({
    code: 'engine-failed',
    message: expect.stringContaining('unreachable'),
  });
  await expectFreshStart();
});

test.each([
  ['a script that throws', 'throw new Error("no start")', /no start/],
  [
    'a failed compilation',
    'WebAssembly.compile = () => Promise.reject(new Error("no SIMD"))',
    /no SIMD/,
  ],
  [
    'a failed instantiation',
    'WebAssembly.instantiate = () => Promise.reject(new RangeError("no memory"))',
    /no memory/,
  ],
  [
    'a policy violation',
    'WebAssembly.compile = () => Promise.reject(new Error("violates the Content Security Policy"))',
    /wasm-unsafe-eval/,
  ],
])(
  '%s at the start rejects every call, and the next starts afresh',
  async (_, prelude, message) => {
    startEngineWith(prelude);
    for (const error of await Promise.all([engineInfo(), endless()].map(failureOf))) {
      expect(error).toMatchObject({
        code: 'engine-failed',
        message: expect.stringMatching(message),
      });
    }
    await expectFreshStart();
  },
);

test('a worker that cannot be made is reported too', async () => {
  replaceNextWorker(() => {
    throw new Error('no workers');
  });
  expect((await failureOf(engineInfo())).message).toMatch(/no workers/);
  await expectFreshStart();
});

if (ENGINE_BUILD === 'threaded') {
  test('the death of one of the threads ends the call', async () => {
    startEngineWith(
      `if (process.getBuiltinModule('node:worker_threads').workerData.name.startsWith('em-pthread')) throw new Error('no thread')`,
    );
    expect((await failureOf(endless({ threads: 2 }))).message).toMatch(/no thread/);
    await expectFreshStart();
  });
}

test('shutdown rejects the calls under way, even before the engine has started', async () => {
  const early = failureOf(endless());
  await shutdown();
  expect(await early).toMatchObject({ code: 'shut-down' });
  expect(await failureOf(endless({ onProgress: shutdown }))).toMatchObject({ code: 'shut-down' });
  await expectFreshStart();
});
