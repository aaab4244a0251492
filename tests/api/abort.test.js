import { engineInfo, loadTable, rankFeatures, rankStability } from 'infogain';
import { everyFunction, noisyTable } from '../support/every-function.js';
import { failureOf } from '../support/tables.js';

const data = noisyTable(40_000, 12);
const reason = new Error('Enough.');

test('a signal that is already aborted rejects with its reason', async () => {
  expect(
    await failureOf(rankFeatures(data, { target: 'y', signal: AbortSignal.abort(reason) })),
  ).toBe(reason);
});

describe.each(Object.entries(everyFunction))('%s', (_, run) => {
  test('reports progress, and can be aborted in each phase without harm to a Table or another call', async () => {
    const reports = [];
    const expected = await run(data, { onProgress: (progress) => reports.push(progress) });
    expect(reports.length).toBeGreaterThan(0);
    expect(reports.every(({ phase, done, total }) => phase && done >= 0 && done <= total)).toBe(
      true,
    );

    const table = await loadTable(data);
    for (const phase of new Set(reports.map((report) => report.phase))) {
      const controller = new AbortController();
      let afterAbort = 0;
      const onProgress = (progress) => {
        if (controller.signal.aborted) afterAbort++;
        else if (progress.phase === phase) controller.abort(reason);
      };
      const [error, other] = await Promise.all([
        failureOf(run(data, { signal: controller.signal, onProgress })),
        run(table),
      ]);
      expect([error, afterAbort]).toEqual([reason, 0]);
      expect(other.features ?? other.model ?? other.best ?? other).toEqual(
        expected.features ?? expected.model ?? expected.best ?? expected,
      );
    }
    table.dispose();
  });
});

test('an abort stops the work in the engine and frees its memory', async () => {
  const before = (await engineInfo()).memory.used;
  const controller = new AbortController();
  const onProgress = ({ phase }) => phase === 'resampling' && controller.abort(reason);
  // Left alone, this would run for many minutes.
  const endless = rankStability(data, {
    target: 'y',
    resamples: 100_000,
    signal: controller.signal,
    onProgress,
  });
  expect(await failureOf(endless)).toBe(reason);

  let held = Infinity;
  for (let tries = 0; tries < 500 && held > 2e6; tries++)
    held = (await engineInfo()).memory.used - before;
  expect(held).toBeLessThan(2e6);
});

test('one tall column gives the same on any threads', async () => {
  const data = noisyTable(2_200_000, 1);
  const rank = (threads) => rankFeatures(data, { target: 'y', threads });
  expect(await rank(2)).toEqual(await rank(1));
});

test('a long call does not hold up a short one', async () => {
  const controller = new AbortController();
  const long = failureOf(
    rankStability(data, { target: 'y', resamples: 100_000, signal: controller.signal }),
  );
  expect((await rankFeatures(data, { target: 'y' })).features).toHaveLength(12);
  controller.abort(reason);
  expect(await long).toBe(reason);
});
