import type { EvidenceOptions } from '../analysis/options.js';
import type { Score } from '../analysis/scores.js';
import { cutChecks, type CutRules } from '../api/cut-attrs.js';
import { rankChecks } from '../api/rank-features.js';
import { reliefChecks, type ReliefOptions } from '../api/relief.js';
import {
  methodOf,
  selectChecks,
  selectionMethods,
  type SelectionMethod,
  type SelectOptions,
} from '../api/select-features.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';

/**
 * Give at most one of `score` and `method`, and at most one of the rules `k`, `fraction`,
 * `threshold` and `biggestGap`. Without a rule it keeps all that `'forward'`, `'cfs'` or `'fcbf'`
 * picks, or else 10.
 */
export interface SelectorOptions
  extends
    CutRules,
    EvidenceOptions,
    ReliefOptions,
    Pick<SelectOptions, 'adjust' | 'given' | 'positive'> {
  /** Keep the best by this score of `rankFeatures`. */
  score?: Score;
  /** Keep what this method of `selectFeatures` picks, or the best by `relief`: `'forward'` by default. */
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

/** `undefined` is ranking, which is also the default for a rule that needs falling importance. */
export function selectorMethod(options: SelectorOptions): SelectorOptions['method'] {
  const { method, score, threshold, biggestGap } = options;
  if (method === 'relief') return method;
  const ranks = !method && (score !== undefined || threshold !== undefined || biggestGap);
  return ranks ? undefined : methodOf({ ...options, method });
}

export function checkSelectorOptions(given: SelectorOptions | undefined): SelectorOptions {
  const options = givenOptions(checkOptions(given, checks));
  if (options.score && options.method) refuseOptions('Give `score` or `method`, not both.');
  const method = selectorMethod(options);

  const names = Object.keys(options).filter((name) => name !== 'method');
  // `fdr` says which columns are weak, and so goes with any rule.
  const [rule, secondRule] = names.filter((name) => name in cutChecks && name !== 'fdr');
  if (secondRule)
    refuseOptions('Give at most one of `k`, `fraction`, `threshold` and `biggestGap`.');
  const mayRise = method === 'forward' || method === 'mrmr' || method === 'jmi';
  if (mayRise && (rule === 'threshold' || rule === 'biggestGap')) {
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
