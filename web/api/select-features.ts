import { Analysis } from '../analysis/analysis.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import type { RankedFeature, Ranking } from '../analysis/ranking.js';
import { evidenceChecks, textbookBinning, type EvidenceOptions } from '../analysis/options.js';
import { checkLimits } from '../input/limits.js';
import { natsPer } from '../analysis/units.js';
import { aBoolean, checkOptions, oneOf, wholeNumber, type Checks } from '../common/checks.js';
import type { Warning } from '../common/errors.js';
import { counted } from '../common/wording.js';
import type { Data } from '../input/types.js';

/**
 * How to pick a feature X for the target Y, given the features W that are picked already.
 * - `'mrmr'`: the highest I(X;Y) less the mean of I(X;W).
 * - `'jmi'`: the highest sum of I(X,W;Y).
 * - `'cmim'`: the highest minimum of I(X;Y) and each I(X,W;Y) - I(W;Y).
 * - `'cfs'`: the subset with the highest merit, of whatever size that is.
 * - `'fcbf'`: every X that is closer to Y than to any better W.
 */
export type SelectionMethod = 'mrmr' | 'jmi' | 'cmim' | 'cfs' | 'fcbf';

export interface SelectOptions extends EvidenceOptions {
  /** `'mrmr'` by default. */
  method?: SelectionMethod;
  /** The most features to pick: 10 by default, and no limit for `'cfs'` and `'fcbf'`. */
  k?: number;
  /**
   * Whether to take its chance value from each gain, and never pick a `weak` column: `true` by
   * default. `false`, with `binning: 'mdl'`, is the textbook method.
   */
  adjust?: boolean;
}

/**
 * `features` are in the order picked, and `importance` is the criterion at that point. For `'cfs'`
 * and `'fcbf'` it is `adjustedUncert`, or `symUncert` without `adjust`, and falls with rank.
 */
export interface Selection extends Ranking<RankedFeature> {
  /** For `'cfs'`: the merit of the subset. */
  merit?: number;
}

export const selectionMethods: readonly SelectionMethod[] = ['mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'];

export const selectChecks: Checks<SelectOptions> = {
  ...evidenceChecks,
  method: oneOf(selectionMethods),
  k: wholeNumber(1),
  adjust: aBoolean,
};

function tooFewWarning(picked: number, adjust: boolean): Warning {
  const outcome =
    picked === 0
      ? 'No feature was picked, for every column'
      : `Only ${counted(picked, 'feature')} could be picked, for every other column`;
  const cause = adjust
    ? 'is weak: it could be noise. A higher `fdr` takes more risk, and `adjust: false` picks weak columns too.'
    : 'has a single level once it is binned. `binning` changes how numbers are binned.';
  return { code: 'few-features', message: `${outcome} ${cause}` };
}

/**
 * Picks columns that say much about the target and repeat each other little.
 *
 * @example
 * const { features } = await selectFeatures(file, { target: 'churn', k: 5 });
 */
export async function selectFeatures(data: Data, options: SelectOptions): Promise<Selection> {
  const checked = checkOptions(options, selectChecks);
  const { method = 'mrmr', adjust = true, binning = 'auto', unit } = checked;
  const findsItsSize = method === 'cfs' || method === 'fcbf';
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    const k = Math.min(checked.k ?? (findsItsSize ? Infinity : 10), attributes.length);
    if (!findsItsSize) await checkLimits(call, { pairs: (k - 1) * (attributes.length - k / 2) });
    await testFeatures(analysis, 'codes', adjust ? binning : textbookBinning(binning));
    const fields = call.send('describeFeatures');
    const identifiers = call.send('listIdentifiers');
    const found = await call.ask('pickFeatures', { method, k, adjust });

    const entryOf = entryMaker(fields.value, attributes, checked);
    const divisor = findsItsSize ? 1 : natsPer(unit);
    const features = await call.build(found.picks.length, 2048, (place) =>
      entryOf(
        found.picks[place] as number,
        (found.importance[place] as number) / divisor,
        place + 1,
      ),
    );
    const warnings = identifierWarnings(identifiers.value, attributes);
    if (features.length < (findsItsSize ? 1 : k))
      warnings.push(tooFewWarning(features.length, adjust));
    return {
      features,
      ...(found.merit !== undefined && { merit: found.merit }),
      ...analysis.summary(unit, warnings),
    };
  });
}
