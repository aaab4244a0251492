import {
  isRecord,
  listOf,
  oneOf,
  recordOf,
  satisfying,
  wholeNumber,
  type Check,
  type Checks,
} from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { isDate } from '../input/cells.js';
import { trends, type Monotone } from './binning-plan.js';
import { effectChecks, type EffectOptions } from './effects.js';
import { cutList, type Cuts } from './given-cuts.js';
import { targetChecks, type TargetOptions } from './options.js';

const methods = ['mdl', 'auto', 'optimal', 'equalFrequency', 'equalWidth', 'custom'] as const;

export type DiscretizeMethod = (typeof methods)[number];

export interface DiscretizerOptions
  extends TargetOptions, Pick<EffectOptions, 'positive' | 'groups'> {
  /**
   * - `'mdl'`, the default: cuts that tell the target's classes apart (Fayyad and Irani, 1993).
   * - `'auto'`: the very bins of `rankFeatures`, with a bin a label.
   * - `'optimal'`: the bins of the highest gain within `maxBins`, `minShare` and `monotone`. It
   *   merges labels too.
   * - `'equalFrequency'`: `bins` bins of about equal size.
   * - `'equalWidth'`: `bins` equal steps over the finite range.
   * - `'custom'`: the given `cuts`.
   */
  method?: DiscretizeMethod;
  /** For `'equalFrequency'` and `'equalWidth'`: 5 by default. */
  bins?: number;
  /** For `'custom'`: one list for every numeric feature, or a list for each column to be cut. */
  cuts?: Cuts | Readonly<Record<string, Cuts>>;
  /** For `'optimal'`: the most bins, besides those of special and missing values. 6 by default. */
  maxBins?: number;
  /** For `'optimal'`: the least share of the rows in each of those bins, 0.05 by default. */
  minShare?: number;
  /**
   * For `'optimal'`, in every column or by column: the way that the rate or mean must go as numbers
   * rise. `true` is whichever way gains more. By default it is free.
   */
  monotone?: Monotone | Readonly<Record<string, Monotone>>;
  /** By column, values that get a bin each and take no part in the others, such as -999. */
  special?: Readonly<Record<string, readonly (number | string | Date)[]>>;
}

const allOrByColumn =
  (check: Check): Check =>
  (value, name) =>
    (isRecord(value) ? recordOf(check) : check)(value, name);

export const discretizerChecks: Checks<DiscretizerOptions> = {
  ...targetChecks,
  positive: effectChecks.positive,
  groups: effectChecks.groups,
  method: oneOf(methods),
  bins: wholeNumber(1),
  cuts: allOrByColumn(cutList),
  maxBins: wholeNumber(1),
  minShare: satisfying(
    'a share from 0 to 1',
    (share) => typeof share === 'number' && share >= 0 && share <= 1,
  ),
  monotone: allOrByColumn(
    satisfying("true, false, 'rising' or 'falling'", (value) => trends.includes(value as Monotone)),
  ),
  special: recordOf(
    listOf(
      satisfying(
        'a finite number, a Date or a label',
        (value) =>
          (typeof value === 'string' && value.trim() !== '') ||
          Number.isFinite(isDate(value) ? Number(value) : value),
      ),
    ),
  ),
};

/** The options that only some methods take. */
const methodsOf: Partial<Record<keyof DiscretizerOptions, readonly DiscretizeMethod[]>> = {
  bins: ['equalFrequency', 'equalWidth'],
  maxBins: ['optimal'],
  minShare: ['optimal'],
  monotone: ['optimal'],
  groups: ['auto', 'optimal'],
  special: ['optimal', 'mdl', 'equalFrequency', 'equalWidth', 'custom'],
};

/** It refuses options that do not go with that method. */
export function methodOf(options: DiscretizerOptions): DiscretizeMethod {
  const { cuts, method = cuts ? 'custom' : 'mdl' } = options;
  if ((method === 'custom') !== (cuts !== undefined))
    refuseOptions("`cuts` and `method: 'custom'` go together.");
  for (const [name, [first, ...others]] of Object.entries(methodsOf)) {
    if (
      options[name as keyof DiscretizerOptions] === undefined ||
      [first, ...others].includes(method)
    )
      continue;
    const choices = [`\`method: '${first}'\``, ...others.map((other) => `'${other}'`)].join(' or ');
    refuseOptions(`\`${name}\` needs ${choices}, and the method is ${quote(method)}.`);
  }
  return method;
}
