import { Analysis, type Summary } from '../analysis/analysis.js';
import { identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import { defaultFdr, evidenceChecks, type EvidenceOptions } from '../analysis/options.js';
import { checkLimits } from '../input/limits.js';
import { natsPer } from '../analysis/units.js';
import { checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import type { Data } from '../input/types.js';

export interface InteractionOptions extends EvidenceOptions {
  /** The most pairs to return: 20 by default. */
  top?: number;
}

/** Two columns. Every gain here is less its chance value, and can be below 0. */
export interface Interaction {
  /** The earlier feature comes first. */
  attributes: [string, string];
  /** How often the effect of one would seem to depend this much on the other, if it did not. */
  pValue: number;
  /** `pValue`, corrected for all the pairs that were tried. */
  qValue: number;
  /** `weak` if `qValue` is above `fdr`, as it is for two effects that merely add up. */
  flags: 'weak'[];
  /** `jointGain` less the gain of each column alone. It is below 0 if they repeat each other. */
  synergy: number;
  /** The gain of the two columns taken as one. */
  jointGain: number;
}

export interface Interactions extends Summary {
  /** The surest interaction first, and so the weak pairs last. */
  pairs: Interaction[];
}

const checks: Checks<InteractionOptions> = { ...evidenceChecks, top: wholeNumber(1) };

/**
 * Finds the pairs of columns in which the effect of one depends on the other. It tests every pair
 * that has no identifier in it.
 *
 * @example
 * const { pairs } = await findInteractions(file, { target: 'churn', top: 5 });
 */
export async function findInteractions(
  data: Data,
  options: InteractionOptions,
): Promise<Interactions> {
  const checked = checkOptions(options, checks);
  const { binning = 'auto', fdr = defaultFdr, unit } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    const all = (attributes.length * (attributes.length - 1)) / 2;
    const top = Math.min(checked.top ?? 20, all);
    await checkLimits(call, { pairs: all, topPairs: top });
    await testFeatures(analysis, 'coarse', binning);
    const identifiers = call.send('listIdentifiers');
    const { first, second, pValues, qValues, synergy, jointGain } = await call.ask('interactions', {
      top,
      binning: { method: binning },
    });

    const nameOf = (index: number | undefined): string => attributes[index as number] as string;
    const pairs = await call.build(first.length, 4096, (pair): Interaction => ({
      attributes: [nameOf(first[pair]), nameOf(second[pair])],
      pValue: pValues[pair] as number,
      qValue: qValues[pair] as number,
      flags: (qValues[pair] as number) > fdr ? ['weak'] : [],
      synergy: (synergy[pair] as number) / natsPer(unit),
      jointGain: (jointGain[pair] as number) / natsPer(unit),
    }));
    const warnings = identifierWarnings(identifiers.value, attributes);
    return { pairs, ...analysis.summary(unit, warnings) };
  });
}
