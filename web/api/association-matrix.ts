import { Analysis } from '../analysis/analysis.js';
import { identifierWarnings } from '../analysis/entries.js';
import { divisorOf, pairScores, type PairScore } from '../analysis/scores.js';
import { dataChecks, scoringChecks, type DataOptions } from '../analysis/options.js';
import { checkLimits } from '../input/limits.js';
import type { Unit } from '../analysis/units.js';
import { checkOptions, oneOf, wholeNumber, type Checks } from '../common/checks.js';
import type { Warning } from '../common/errors.js';
import type { Data } from '../input/types.js';

export interface AssociationOptions extends DataOptions {
  /** `'adjustedUncert'` by default: from 0 for unrelated columns to 1 for copies. */
  score?: PairScore;
  /** Equal-frequency bins for each numeric or date column: 5 by default. */
  bins?: number;
  /** The unit of a score that is a gain: `'nat'` by default. */
  unit?: Unit;
}

export interface AssociationMatrix {
  /** The columns' names, in the order of `values`. */
  attributes: string[];
  /** `values[i][j]` is the score of column i as the feature, with column j as the target. */
  values: number[][];
  warnings: Warning[];
}

const checks: Checks<AssociationOptions> = {
  ...dataChecks,
  score: oneOf(pairScores),
  bins: wholeNumber(2),
  unit: scoringChecks.unit,
};

/** Few enough that turning them into arrays does not hold up the caller's thread. */
const valuesPerReply = 250_000;

/**
 * How much each column says about each other one: a correlation matrix that also takes labels and
 * finds relations that are not monotonic. It needs no target.
 *
 * @example
 * const { attributes, values } = await associationMatrix(file);
 */
export async function associationMatrix(
  data: Data,
  options?: AssociationOptions,
): Promise<AssociationMatrix> {
  const checked = checkOptions(options, checks);
  const { score = 'adjustedUncert', bins = 5, unit } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    const size = attributes.length;
    await checkLimits(call, { matrixColumns: size });
    await analysis.binFeatures('codes', { method: 'equalFrequency', bins });
    call.send('associate', score);
    const identifiers = call.send('listIdentifiers');

    const divisor = divisorOf(score, unit);
    const values: number[][] = [];
    while (values.length < size) {
      const lines = Math.min(Math.ceil(valuesPerReply / size), size - values.length);
      const part = await call.ask('associationValues', {
        first: values.length * size,
        count: lines * size,
      });
      for (let first = 0; first < part.length; first += size) {
        const line = new Array<number>(size);
        for (let j = 0; j < size; j++) line[j] = (part[first + j] as number) / divisor;
        values.push(line);
      }
    }
    const warnings = identifierWarnings(identifiers.value, attributes);
    return { attributes: [...attributes], values, warnings: analysis.warnings(warnings) };
  });
}
