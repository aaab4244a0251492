import { execFile } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';
import { entropy, featureSearch, loadTable, rankFeatures, rankStability, readCsv } from 'infogain';
import { noisyTable } from '../support/every-function.js';
import { times } from '../support/random.js';
import { attributesOf, failureOf } from '../support/tables.js';

/** What a program prints in a process of its own, with a small heap. It must exit by itself. */
async function printedBy(program) {
  const build = ENGINE_BUILD === 'serial' ? 'globalThis.crossOriginIsolated = false;' : '';
  const source = `import * as infogain from 'infogain'; ${build} ${program}`;
  const flags = ['--max-old-space-size=256', '--input-type=module', '--eval', source];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, flags, {
    timeout: 100_000,
  });
  return (stdout + stderr).trim();
}

test('30,000 rows, each with 10 of 20,000 keys, are ranked in little memory', async () => {
  const printed = await printedBy(`
    const rows = Array.from({ length: 30000 }, (_, row) => {
      const keys = Array.from({ length: 10 }, (_, i) => (row * 7 + i * 1999) % 20000);
      const cells = keys.map((key) => ['k' + key, key % 2 ? 'yes' : key + row]);
      return { ...Object.fromEntries(cells), x: row % 2, y: row % 2 };
    });
    const { features } = await infogain.informationGain(rows, { target: 'y' });
    console.log(features.length, features.find(({ rank }) => rank === 1).attribute, process.resourceUsage().maxRSS < 600e3);`);
  expect(printed).toBe('20001 x true');
});

test('a gzip bomb of short rows is refused in little memory', async () => {
  const printed = await printedBy(`
    const member = (await import('node:zlib')).gzipSync('0,1\\n'.repeat(1 << 20));
    const bomb = new Blob(Array.from({ length: 1000 }, () => member));
    await infogain.readCsv('a\\n1');
    const before = process.resourceUsage().maxRSS;
    const { code } = await infogain.readCsv(bomb).catch((error) => error);
    console.log(code, process.resourceUsage().maxRSS - before < 200e3);`);
  expect(printed).toBe('limit true');
});

test('a description of 20,000 bins by 20,000 classes is refused', async () => {
  const printed = await printedBy(`
    const x = Float64Array.from({ length: 200000 }, (_, row) => Math.floor(row / 10));
    const options = { target: 'y', feature: 'x', binning: 'mdl', types: { y: 'categorical' } };
    await infogain.describeFeature({ x, y: x }, options).catch(({ code }) => console.log(code));`);
  expect(printed).toBe('limit');
});

test('a tiny call takes its turn behind long ones', async () => {
  const table = await loadTable(noisyTable(20_000, 6));
  const controller = new AbortController();
  const options = { target: 'y', resamples: 100_000, signal: controller.signal };
  let ended = 0;
  const long = times(6, () => failureOf(rankStability(table, options).finally(() => ended++)));
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(await entropy([1, 2], { unit: 'bit' })).toBe(1);
  expect(ended).toBe(0);
  controller.abort();
  await Promise.all(long);
});

describe.each(['before the call', 'as it starts', 'while it waits'])('an abort %s', (moment) => {
  async function abortReading(stream) {
    const controller = new AbortController();
    if (moment === 'before the call') controller.abort('enough');
    const failure = failureOf(readCsv(stream, { signal: controller.signal }));
    if (moment === 'while it waits') await entropy([1]);
    controller.abort('enough');
    expect(await failure).toBe('enough');
  }

  test('releases a quiet Node stream', async () => {
    const stream = new PassThrough();
    stream.write('a,b\n');
    await abortReading(stream);
    expect(stream.destroyed).toBe(true);
  });

  test('releases a quiet web stream', async () => {
    let isCancelled = false;
    await abortReading(new ReadableStream({ cancel: () => void (isCancelled = true) }));
    expect(isCancelled).toBe(true);
  });
});

test('Node exits after an abort, though its standard input stays open', async () => {
  const printed = await printedBy(`
    const signal = AbortSignal.timeout(300);
    await infogain.readCsv(process.stdin, { signal }).catch(({ name }) => console.log(name));`);
  expect(printed).toBe('TimeoutError');
});

test('options are read at once', async () => {
  const data = noisyTable(100, 3);
  const options = { target: 'y', features: ['c0'], types: { c0: 'numeric' }, csv: { missing: [] } };
  const ranking = rankFeatures(data, options);
  const attributes = ['c0', 'c1'];
  const search = featureSearch({ attributes, evaluate: (subset) => subset.length });
  options.features.push('c1');
  options.types.c0 = 'categorical';
  options.target = 'c2';
  attributes.pop();
  expect(attributesOf(await ranking)).toEqual(['c0']);
  expect(await ranking).toMatchObject({ target: { name: 'y' }, features: [{ kind: 'numeric' }] });
  expect((await search).best.attributes).toEqual(['c0', 'c1']);
});

test('calls that share a signal have one listener on it, and all hear its abort', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const start = () => times(11, () => entropy([1, 2], { signal }));
  const calls = start();
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await Promise.all(calls);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);

  const failures = start().map(failureOf);
  controller.abort('enough');
  expect(await Promise.all(failures)).toEqual(times(11, () => 'enough'));
});

test('`types` for each of 100,000 columns, with a vector target, takes no quadratic time', async () => {
  const names = times(100_000, (i) => `c${i}`);
  const file = new Blob([[names, ...times(4, (row) => names.map(() => row))].join('\n')]);
  const timeWith = async (types) => {
    const start = process.cpuUsage();
    await rankFeatures(file, { target: [0, 1, 0, 1], types });
    return process.cpuUsage(start).user;
  };
  const plain = await timeWith({});
  const types = Object.fromEntries(names.map((name) => [name, 'numeric']));
  expect(await timeWith(types)).toBeLessThan(4 * plain);
});
