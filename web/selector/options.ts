import type { EvidenceOptions } from '../analysis/options.js';
import type { Score } from '../analysis/scores.js';
import { cutChecks, type CutRules } from '../api/cut-attrs.js';
import { rankChecks } from '../api/rank-features.js';
import { reliefChecks, type ReliefOptions } from '../api/relief.js';
import {
  selectChecks,
  selectionMethods,
  type SelectionMethod,
  type SelectOptions,
} from '../api/select-features.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';

/**
 * Give at most one of `score` and `method`, and at most one of the rules `k`, `fraction`,
 * `threshold` and `biggestGap`. Without a rule it keeps 10, or all that `'cfs'` or `'fcbf'` picks.
 */
export interface SelectorOptions
  extends CutRules, EvidenceOptions, ReliefOptions, Pick<SelectOptions, 'adjust'> {
  /** Keep the best by this score of `rankFeatures`: `'adjustedGain'` by default. */
  score?: Score;
  /** Keep what this method of `selectFeatures` picks, or the best by `relief`. */
  method?: SelectionMethod | 'relief';
}

const checks: Checks<SelectorOptions> = {
  ...rankChecks,
  ...selectChecks,
  ...reliefChecks,
  ...cutChecks,
  method: oneOf([...selectionMethods, 'relief']),
};

/** Those that are given, in an object of their own. */
export const givenOptions = <Options extends object>(options: Options): Options =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;

export function checkSelectorOptions(given: SelectorOptions | undefined): SelectorOptions {
  const options = givenOptions(checkOptions(given, checks));
  const { score, method } = options;
  if (score && method) refuseOptions('Give `score` or `method`, not both.');

  const names = Object.keys(options).filter((name) => name !== 'method');
  // `fdr` says which columns are weak, and so goes with any rule.
  const [rule, secondRule] = names.filter((name) => name in cutChecks && name !== 'fdr');
  if (secondRule)
    refuseOptions('Give at most one of `k`, `fraction`, `threshold` and `biggestGap`.');
  if ((method === 'mrmr' || method === 'jmi') && (rule === 'threshold' || rule === 'biggestGap')) {
    refuseOptions(
      `\`${rule}\` needs importance that falls with rank, which '${method}' lacks. Use \`k\` or \`fraction\`.`,
    );
  }
  const own = method === 'relief' ? reliefChecks : method ? selectChecks : rankChecks;
  const stray = names.find((name) => name !== rule && !(name in own));
  if (stray)
    refuseOptions(
      `\`${stray}\` does not apply to selecting by ${method ? `'${method}'` : 'a score'}.`,
    );
  return options;
}
