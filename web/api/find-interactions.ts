import { Analysis, type Summary } from '../analysis/analysis.js';
import { identifierWarnings } from '../analysis/entries.js';
import { scoringChecks, type ScoringOptions } from '../analysis/options.js';
import { checkLimits } from '../input/limits.js';
import { natsPer } from '../analysis/units.js';
import { checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import type { Data } from '../input/types.js';

export interface InteractionOptions extends ScoringOptions {
  /** The most pairs to return: 20 by default. */
  top?: number;
}

/** Two columns. Every gain here is less its chance value, and can be below 0. */
export interface Interaction {
  /** The earlier feature comes first. */
  attributes: [string, string];
  /** `jointGain` less the gain of each column alone. It is below 0 if they repeat each other. */
  synergy: number;
  /** The gain of the two columns taken as one. */
  jointGain: number;
}

export interface Interactions extends Summary {
  /** By falling synergy. */
  pairs: Interaction[];
}

const checks: Checks<InteractionOptions> = { ...scoringChecks, top: wholeNumber(1) };

/**
 * Finds the pairs of columns that say more about the target together than apart. It looks at every
 * pair that has no identifier in it.
 *
 * @example
 * const { pairs } = await findInteractions(file, { target: 'churn', top: 5 });
 */
export async function findInteractions(
  data: Data,
  options: InteractionOptions,
): Promise<Interactions> {
  const checked = checkOptions(options, checks);
  const { binning = 'auto', unit } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    const all = (attributes.length * (attributes.length - 1)) / 2;
    const top = Math.min(checked.top ?? 20, all);
    await checkLimits(call, { pairs: all, topPairs: top });
    await analysis.setTarget();
    await analysis.binFeatures('codes', { method: binning });
    const identifiers = call.send('listIdentifiers');
    const { first, second, synergy, jointGain } = await call.ask('interactions', top);

    const nameOf = (index: number | undefined): string => attributes[index as number] as string;
    const pairs = await call.build(first.length, 4096, (pair): Interaction => ({
      attributes: [nameOf(first[pair]), nameOf(second[pair])],
      synergy: (synergy[pair] as number) / natsPer(unit),
      jointGain: (jointGain[pair] as number) / natsPer(unit),
    }));
    const warnings = identifierWarnings(identifiers.value, attributes);
    return { pairs, ...analysis.summary(unit, warnings) };
  });
}
