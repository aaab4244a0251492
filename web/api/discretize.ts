import { Analysis } from '../analysis/analysis.js';
import type { Plan, PlannedColumn } from '../analysis/binning-plan.js';
import { checkDiscretizeOptions, type DiscretizeOptions } from '../analysis/discretize-options.js';
import type { ColumnModel } from '../analysis/discretizer-model.js';
import { discretizeDataset, type Discretized } from '../analysis/discretizing.js';
import type { PositiveClass } from '../analysis/effects.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import { refuseToCutLabels, tidyCuts, type Cuts } from '../analysis/given-cuts.js';
import { modelVersion } from '../analysis/versions.js';
import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { NameIndex } from '../input/names.js';
import type { Data, SparseMatrix } from '../input/types.js';
import { orderedWarnings } from '../input/warnings.js';

const isList = (cuts: DiscretizeOptions['cuts']): cuts is Cuts => Array.isArray(cuts);

/** The features, each with what the options say of it. */
function plannedByOptions(
  { features, attributes }: Analysis,
  { cuts, monotone, special }: DiscretizeOptions,
): PlannedColumn[] {
  const forAll = {
    cuts: isList(cuts) ? tidyCuts(cuts) : undefined,
    monotone: typeof monotone === 'object' ? undefined : monotone,
  };
  const columns = features.map((feature): PlannedColumn => ({ ...feature, ...forAll }));
  const index = new NameIndex(attributes);
  const named = (name: string, option: string): PlannedColumn =>
    columns[index.find(name, `\`${option}\``)] as PlannedColumn;
  for (const [name, values] of Object.entries(special ?? {})) {
    const plain = values.map((value) =>
      typeof value === 'string' ? value.trim().normalize() : Number(value),
    );
    named(name, 'special').special = [
      ...new Map(plain.map((value) => [String(value), value])).values(),
    ];
  }
  if (typeof monotone === 'object')
    for (const [name, trend] of Object.entries(monotone)) named(name, 'monotone').monotone = trend;
  if (!cuts || isList(cuts)) return columns;
  for (const [name, list] of Object.entries(cuts)) named(name, 'cuts').cuts = tidyCuts(list);
  return columns.filter((column) => column.cuts);
}

/** The features with the cuts and readings of a ranking, less the labels that only name rows. */
async function plannedByRanking(analysis: Analysis): Promise<PlannedColumn[]> {
  const { call, features, attributes } = analysis;
  await testFeatures(analysis, 'scores', 'auto');
  const identifiers = call.send('listIdentifiers');
  const entryOf = entryMaker(await call.ask('describeFeatures'), attributes, {}, undefined);
  for (const warning of identifierWarnings(identifiers.value, attributes))
    call.warnings.push(warning);
  const planned = await call.build(features.length, 2048, (place): PlannedColumn[] => {
    const { cuts, readAs, flags } = entryOf(place, 0, 0);
    return !cuts && flags.includes('identifier')
      ? []
      : [{ ...(features[place] as PlannedColumn), cuts, readAs }];
  });
  return planned.flat();
}

function checkTrends(
  analysis: Analysis,
  { columns }: Plan,
  positive: PositiveClass | undefined,
): void {
  if (positive || analysis.hasNumericTarget || !columns.some(({ monotone }) => monotone)) return;
  refuseOptions(
    `\`monotone\` needs a rate or a mean, and the classes of ${quote(analysis.targetName)} have neither. Name the class of interest in \`positive\`.`,
  );
}

/** Refuses an option that named a column which then got no bins. */
function checkNamedColumns(
  { cuts, special = {} }: DiscretizeOptions,
  columns: readonly ColumnModel[],
): void {
  const binned = new Set(columns.map(({ name }) => name.normalize()));
  const leftOut = (byColumn: object): string | undefined =>
    Object.keys(byColumn).find((name) => !binned.has(name.normalize()));
  const uncut = cuts && !isList(cuts) ? leftOut(cuts) : undefined;
  if (uncut !== undefined) refuseToCutLabels(uncut);
  const column = leftOut(special);
  if (column !== undefined)
    refuseOptions(
      `\`special\` names column ${quote(column)}, which gets no bins by this method. \`method: 'optimal'\` bins every feature.`,
      column,
    );
}

/**
 * Replaces features by their bins, and gives those as a model that `applyDiscretizer` applies to
 * new rows and `toSql` to a database. With a target the model also has each bin's counts and, for
 * two classes, its weight of evidence.
 *
 * @example
 * const { model } = await discretize(loans, { target: 'default', method: 'optimal', monotone: true });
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
  const checked = checkDiscretizeOptions(options);
  const { method, maxBins = 6, minShare = 0.05, bins = 5 } = checked;
  const isSupervised = ['mdl', 'auto', 'optimal'].includes(method);
  const hasTarget =
    isSupervised || (checked.target ?? checked.formula ?? checked.positive) !== undefined;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, dataset } = analysis;
    const planned =
      method === 'auto' ? await plannedByRanking(analysis) : plannedByOptions(analysis, checked);
    if (hasTarget && method !== 'auto') {
      await analysis.setTarget({ fine: method === 'optimal' });
      await call.flush();
    }
    const positive = hasTarget ? analysis.settlePositive() : undefined;
    const rule: Plan['rule'] =
      method === 'auto'
        ? { method: 'ranked' }
        : method === 'optimal'
          ? { method, bins: maxBins, minShare }
          : { method, bins };
    const plan = { rule: { ...rule, positive: positive?.place }, columns: planned };
    checkTrends(analysis, plan, positive);

    const { columns, ...binned } = await discretizeDataset(call, dataset, plan, checked.as);
    checkNamedColumns(checked, columns);
    return {
      ...binned,
      model: { version: modelVersion, ...(positive && { positive: positive.name }), columns },
      // Every column comes back, so every column's warnings do.
      warnings: isSupervised
        ? analysis.allWarnings()
        : orderedWarnings(call.warnings, dataset.names),
    };
  });
}
