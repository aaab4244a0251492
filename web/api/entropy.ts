import { natsPer, units, type Unit } from '../analysis/units.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import { openDataset } from '../input/open.js';
import type { Vector } from '../input/types.js';
import { Call, runChecks, type RunOptions } from '../runtime/call.js';
import type { ResultOf } from '../runtime/operations.js';

export interface EntropyOptions extends RunOptions {
  /** `'nat'` by default. */
  unit?: Unit;
}

const checks: Checks<EntropyOptions> = { ...runChecks, unit: oneOf(units) };

async function measure(
  vectors: { x: Vector; y?: Vector },
  options: EntropyOptions | undefined,
  pick: (entropies: ResultOf<'entropies'>) => number,
): Promise<number> {
  const checked = checkOptions(options, checks);
  return Call.run(checked, async (call) => {
    const dataset = await openDataset(call, vectors, {});
    // As labels, so that no two distinct values are read as one number or as a stray.
    const columns = await dataset.load(
      dataset.names.map((_, index) => ({ index, kind: 'categorical' })),
    );
    return pick(await call.ask('entropies', columns)) / natsPer(checked.unit);
  });
}

/** H(X). Each distinct value is a level, and so are the missing values together. */
export const entropy = (x: Vector, options?: EntropyOptions): Promise<number> =>
  measure({ x }, options, (h) => h.x);

/** H(X,Y), the entropy of the pairs of values. */
export const jointEntropy = (x: Vector, y: Vector, options?: EntropyOptions): Promise<number> =>
  measure({ x, y }, options, (h) => h.joint);

/** H(Y|X), the entropy that is left in `y` once `x` is known. */
export const conditionalEntropy = (
  y: Vector,
  x: Vector,
  options?: EntropyOptions,
): Promise<number> => measure({ x, y }, options, (h) => Math.max(0, h.joint - h.x));

/** I(X;Y), how much each of two vectors says about the other. Numbers are not binned. */
export const mutualInformation = (
  x: Vector,
  y: Vector,
  options?: EntropyOptions,
): Promise<number> => measure({ x, y }, options, (h) => h.mutual);
