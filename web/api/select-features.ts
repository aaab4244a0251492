import { Analysis } from '../analysis/analysis.js';
import { effectChecks, type EffectOptions } from '../analysis/effects.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import { pickForward } from '../analysis/forward.js';
import type { RankedFeature, Ranking } from '../analysis/ranking.js';
import { textbookBinning } from '../analysis/options.js';
import { checkLimits } from '../input/limits.js';
import { natsPer } from '../analysis/units.js';
import {
  aBoolean,
  aString,
  checkOptions,
  listOf,
  oneOf,
  wholeNumber,
  type Checks,
} from '../common/checks.js';
import { refuseOptions, type Warning } from '../common/errors.js';
import { counted } from '../common/wording.js';
import type { Data } from '../input/types.js';
import type { ForwardPicks, Picks } from '../runtime/operations.js';

/**
 * How to pick a feature X for the target Y, given the features W that are picked already.
 * - `'forward'`: the X that most improves the prediction of held-out rows, until none does.
 * - `'mrmr'`: the highest I(X;Y) less the mean of I(X;W).
 * - `'jmi'`: the highest sum of I(X,W;Y).
 * - `'cmim'`: the highest minimum of I(X;Y) and each I(X,W;Y) - I(W;Y).
 * - `'cfs'`: the subset with the highest merit, of whatever size that is.
 * - `'fcbf'`: every X that is closer to Y than to any better W.
 */
export type SelectionMethod = 'forward' | 'mrmr' | 'jmi' | 'cmim' | 'cfs' | 'fcbf';

export interface SelectOptions extends EffectOptions {
  /** `'forward'` by default, or `'mrmr'` with `adjust: false`. */
  method?: SelectionMethod;
  /** The most features to pick. By default 10 for `'mrmr'`, `'jmi'` and `'cmim'`, or no limit. */
  k?: number;
  /** Columns that are in the model already, and are not among the picks. Not for `'cfs'` or `'fcbf'`. */
  given?: readonly string[];
  /** For the held-out rows of `'forward'`: 1 by default. */
  seed?: number;
  /**
   * Whether to allow for chance, and never pick a duplicate: `true` by default. `false`, with
   * `binning: 'mdl'`, is the textbook method.
   */
  adjust?: boolean;
}

export interface SelectedFeature extends RankedFeature {
  /**
   * For `'forward'`: the share of the target's entropy that the picks so far remove on held-out
   * rows, or R² for a numeric target.
   */
  explained?: number;
}

/**
 * `features` are in the order picked, and `importance` is the criterion at that point: for
 * `'forward'`, the held-out gain that the pick adds. For `'cfs'` and `'fcbf'` it is
 * `adjustedUncert`, or `symUncert` without `adjust`, and falls with rank.
 */
export interface Selection extends Ranking<SelectedFeature> {
  /** For `'cfs'`: the merit of the subset. */
  merit?: number;
  /** For `'forward'` on a tall table: the size of the sample that it worked on. */
  sampledRows?: number;
}

export const selectionMethods: readonly SelectionMethod[] = [
  'forward',
  'mrmr',
  'jmi',
  'cmim',
  'cfs',
  'fcbf',
];

export const selectChecks: Checks<SelectOptions> = {
  ...effectChecks,
  method: oneOf(selectionMethods),
  k: wholeNumber(1),
  given: listOf(aString),
  seed: wholeNumber(0),
  adjust: aBoolean,
};

const scoresSubsets = (method: SelectionMethod): boolean => method === 'cfs' || method === 'fcbf';

/** The method that checked options call for. It throws if they do not go with it. */
export function methodOf({ method, adjust = true, given }: SelectOptions): SelectionMethod {
  method ??= adjust ? 'forward' : 'mrmr';
  if (method === 'forward' && !adjust)
    refuseOptions("'forward' always allows for chance. `adjust: false` is for the other methods.");
  if (scoresSubsets(method) && given?.length)
    refuseOptions(`\`given\` needs a method that picks one at a time, which '${method}' does not.`);
  return method;
}

function tooFewWarning(picked: number, method: SelectionMethod, adjust: boolean): Warning {
  const outcome =
    picked === 0
      ? 'No feature was picked, for every column'
      : `Only ${counted(picked, 'feature')} could be picked, for every other column`;
  const cause =
    method === 'forward'
      ? 'adds no more on held-out rows than luck would. A higher `fdr` takes more risk.'
      : adjust
        ? 'is weak, and so could be noise, or is a duplicate. A higher `fdr` takes more risk, and `adjust: false` picks those too.'
        : 'has a single level once it is binned. `binning` changes how numbers are binned.';
  return { code: 'few-features', message: `${outcome} ${cause}` };
}

/**
 * Picks the few columns that together predict the target best and, by default, finds how many.
 *
 * @example
 * const { features } = await selectFeatures(file, { target: 'churn' });
 */
export async function selectFeatures(data: Data, options: SelectOptions): Promise<Selection> {
  const checked = checkOptions(options, selectChecks);
  const { adjust = true, binning = 'auto', seed = 1, unit } = checked;
  const method = methodOf(checked);
  const isForward = method === 'forward';
  const findsItsSize = isForward || scoresSubsets(method);
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes, given } = analysis;
    const open = attributes.length - given.length;
    const k = Math.min(checked.k ?? (findsItsSize ? Infinity : 10), open);
    if (!findsItsSize)
      await checkLimits(call, { pairs: given.length * open + (k - 1) * (open - k / 2) });
    const detail = isForward ? 'scores' : 'codes';
    await testFeatures(analysis, detail, adjust ? binning : textbookBinning(binning));
    const fields = call.send('describeFeatures');
    const identifiers = call.send('listIdentifiers');
    const found: Picks & Partial<ForwardPicks> & { merit?: number } = isForward
      ? await pickForward(analysis, { k, seed })
      : await call.ask('pickFeatures', { method, k, adjust, given });

    const { picks, importance, explained, merit, sampledRows } = found;
    const entryOf = entryMaker(fields.value, attributes, checked, analysis.settlePositive());
    const divisor = scoresSubsets(method) ? 1 : natsPer(unit);
    const features = await call.build(picks.length, 2048, (place) => ({
      ...entryOf(picks[place] as number, (importance[place] as number) / divisor, place + 1),
      ...(explained && { explained: explained[place] }),
    }));
    const warnings = identifierWarnings(identifiers.value, attributes);
    const expectsK = isForward ? checked.k !== undefined : !findsItsSize;
    if (features.length < (expectsK ? k : Math.min(k, 1)))
      warnings.push(tooFewWarning(features.length, method, adjust));
    return {
      features,
      ...(merit !== undefined && { merit }),
      ...(sampledRows !== undefined && { sampledRows }),
      ...analysis.summary(unit, warnings),
    };
  });
}
