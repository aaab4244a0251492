import { Analysis } from '../analysis/analysis.js';
import {
  discretizeDataset,
  type Discretized,
  type Method,
  type Plan,
} from '../analysis/discretizing.js';
import { targetChecks, type TargetOptions } from '../analysis/options.js';
import {
  checkOptions,
  listOf,
  oneOf,
  recordOf,
  satisfying,
  wholeNumber,
  type Checks,
} from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { isDate } from '../input/cells.js';
import type { Wanted } from '../input/dataset.js';
import { NameIndex } from '../input/names.js';
import type { Data, SparseMatrix } from '../input/types.js';

/** In any order. The outer bins are always unbounded, so infinities are left out. */
export type Cuts = readonly (number | Date)[];

export interface DiscretizeOptions extends TargetOptions {
  /**
   * - `'mdl'`, the default: cuts that tell the target's classes apart (Fayyad and Irani, 1993).
   * - `'equalFrequency'`: `bins` bins of about equal size.
   * - `'equalWidth'`: `bins` equal steps over the finite range.
   * - `'custom'`: the given `cuts`.
   */
  method?: Method;
  /** For `'equalFrequency'` and `'equalWidth'`: 5 by default. */
  bins?: number;
  /** For `'custom'`: one list for every numeric feature, or a list for each column to be cut. */
  cuts?: Cuts | Readonly<Record<string, Cuts>>;
}

const cutList = listOf(
  satisfying(
    'a number or a Date',
    (cut) => (typeof cut === 'number' || isDate(cut)) && !Number.isNaN(Number(cut)),
  ),
);

const checks: Checks<DiscretizeOptions> = {
  ...targetChecks,
  method: oneOf(['mdl', 'equalFrequency', 'equalWidth', 'custom']),
  bins: wholeNumber(1),
  cuts: (value, name) => (Array.isArray(value) ? cutList : recordOf(cutList))(value, name),
};

function methodOf({ method, bins, cuts }: DiscretizeOptions): Method {
  const chosen = method ?? (cuts ? 'custom' : 'mdl');
  if ((chosen === 'custom') !== (cuts !== undefined)) {
    refuseOptions("`cuts` and `method: 'custom'` go together.");
  }
  if (bins !== undefined && !chosen.startsWith('equal')) {
    refuseOptions(
      `\`bins\` needs \`method: 'equalFrequency'\` or \`'equalWidth'\`, and the method is ${quote(chosen)}.`,
    );
  }
  return chosen;
}

const tidy = (cuts: Cuts): { cuts: number[] } => ({
  cuts: [...new Set(cuts.map(Number))].filter(Number.isFinite).sort((a, b) => a - b),
});

const isList = (cuts: DiscretizeOptions['cuts']): cuts is Cuts => Array.isArray(cuts);

function columnsToCut(
  { features, attributes }: Analysis,
  cuts: DiscretizeOptions['cuts'],
): Pick<Plan, 'columns' | 'given'> {
  if (!cuts) return { columns: features };
  if (isList(cuts))
    return {
      columns: features,
      given: new Array<{ cuts: number[] }>(features.length).fill(tidy(cuts)),
    };
  const index = new NameIndex(attributes);
  const lists = Object.entries(cuts)
    .map(([name, list]) => ({ place: index.find(name, '`cuts`'), list }))
    .sort((a, b) => a.place - b.place);
  return {
    columns: lists.map(({ place }) => features[place] as Wanted),
    given: lists.map(({ list }) => tidy(list)),
  };
}

/**
 * Replaces each numeric or date feature by interval labels, and gives the cuts as a model that
 * `applyDiscretizer` applies to new rows. Only `'mdl'` needs a target.
 */
export function discretize(
  data: SparseMatrix,
  options: DiscretizeOptions,
): Promise<Discretized<SparseMatrix>>;
export function discretize(data: Data, options: DiscretizeOptions): Promise<Discretized>;
export async function discretize(
  data: Data,
  options: DiscretizeOptions,
): Promise<Discretized<unknown>> {
  const checked = checkOptions(options, checks);
  const method = methodOf(checked);
  const { bins = 5, cuts } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, dataset } = analysis;
    if (method === 'mdl') await analysis.setTarget();
    const plan = { method, bins, ...columnsToCut(analysis, cuts) };
    const result = await discretizeDataset(call, dataset, plan);

    if (cuts && !isList(cuts) && result.model.columns.length < plan.columns.length) {
      const column = plan.columns
        .map(({ index }) => dataset.names[index])
        .find((name, i) => name !== result.model.columns[i]?.name);
      refuseOptions(
        `\`cuts\` names column ${quote(column)}, which is categorical. If it holds numbers, say so in \`types\`.`,
        column,
      );
    }
    // Every column comes back, so every column's warnings do.
    return { ...result, warnings: analysis.allWarnings() };
  });
}
