// From the options of `discretize` and `fitDiscretizer` to a model.

import { refuseOptions, type Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import type { Dataset } from '../input/dataset.js';
import { NameIndex } from '../input/names.js';
import { orderedWarnings } from '../input/warnings.js';
import type { Call } from '../runtime/call.js';
import { Analysis } from './analysis.js';
import type { Plan, PlannedColumn } from './binning-plan.js';
import { methodOf, type DiscretizerOptions } from './discretize-options.js';
import type { ColumnModel, DiscretizerModel } from './discretizer-model.js';
import type { PositiveClass } from './effects.js';
import { entryMaker, identifierWarnings } from './entries.js';
import { testFeatures } from './evidence.js';
import { refuseToCutLabels, tidyCuts, type Cuts } from './given-cuts.js';
import { modelVersion } from './versions.js';

export interface FittedDiscretizer {
  model: DiscretizerModel;
  warnings: Warning[];
}

const isList = (cuts: DiscretizerOptions['cuts']): cuts is Cuts => Array.isArray(cuts);

/** The features, each with what the options say of it. */
function plannedByOptions(
  { features, attributes }: Analysis,
  { cuts, monotone, special }: DiscretizerOptions,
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
  { cuts, special = {} }: DiscretizerOptions,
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

/** `run` carries out the plan. What it gives besides the columns' models joins the result. */
export function fitBins<Outcome extends { columns: ColumnModel[] }>(
  data: unknown,
  checked: DiscretizerOptions,
  run: (call: Call, dataset: Dataset, plan: Plan) => Promise<Outcome>,
): Promise<Omit<Outcome, 'columns'> & FittedDiscretizer> {
  const method = methodOf(checked);
  const { maxBins = 6, minShare = 0.05, bins = 5 } = checked;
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

    const { columns, ...others } = await run(call, dataset, plan);
    checkNamedColumns(checked, columns);
    return {
      ...others,
      model: { version: modelVersion, ...(positive && { positive: positive.name }), columns },
      // Every column can come back, so every column's warnings do.
      warnings: isSupervised
        ? analysis.allWarnings()
        : orderedWarnings(call.warnings, dataset.names),
    };
  });
}
