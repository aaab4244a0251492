import fc from 'fast-check';
import { rankFeatures } from 'infogain';
import { seeded } from '../support/random.js';

const number = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double(), fc.constant(null));
const row = fc.record({
  x: number,
  label: fc.constantFrom('a', 'b', 'c', 'd', null),
  y: fc.oneof(fc.integer({ min: 0, max: 2 }), fc.integer({ min: 0, max: 40 })),
});
const rowsWithSignal = fc
  .array(row, { minLength: 2, maxLength: 300, size: 'max' })
  .map((rows) => rows.map((r, i) => ({ ...r, signal: r.y + (i % 3) })));

test('the order of rows changes nothing, to the last bit', async () => {
  const binnings = fc.constantFrom('auto', 'mdl', 'none');
  await fc.assert(
    fc.asyncProperty(rowsWithSignal, binnings, fc.nat(), async (rows, binning, seed) => {
      const options = { target: 'y', binning };
      expect(await rankFeatures(seeded(seed).shuffled(rows), options)).toEqual(
        await rankFeatures(rows, options),
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('scores stay within their bounds', async () => {
  await fc.assert(
    fc.asyncProperty(rowsWithSignal, async (rows) => {
      const { features, target } = await rankFeatures(rows, { target: 'y' });
      for (const {
        infoGain,
        adjustedGain,
        missingGain,
        gainRatio,
        symUncert,
        adjustedUncert,
        cramersV,
      } of features) {
        expect(
          [adjustedGain, missingGain].every((part) => part >= 0 && part <= infoGain + 1e-12),
        ).toBe(true);
        expect(infoGain).toBeLessThanOrEqual(target.entropy + 1e-12);
        expect(
          [gainRatio, symUncert, adjustedUncert, cramersV].every(
            (ratio) => ratio >= 0 && ratio <= 1,
          ),
        ).toBe(true);
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});
