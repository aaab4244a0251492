// Each evaluator readies the session, starts its search, and gives its warnings.

import type { Analysis } from '../analysis/analysis.js';
import { identifiersAmong, identifierWarnings, type EngineFeatures } from '../analysis/entries.js';
import type { Warning } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import { checkLimits } from '../input/limits.js';
import type { BuiltInSearchOptions, EnginePlan } from './options.js';

function droppedWarnings(column: string, rows: number): Warning[] {
  const message = `The target ${quote(column)} is missing in ${counted(rows, 'row')}, which the search left out.`;
  return rows > 0 ? [{ code: 'rows-dropped', message, column }] : [];
}

export async function startAdjustedR2(analysis: Analysis, plan: EnginePlan): Promise<Warning[]> {
  const { call, dataset, attributes, targetName } = analysis;
  await checkLimits(call, { regressors: attributes.length });
  const target = await analysis.loadTarget();
  const columns = await dataset.load(analysis.features);
  call.send('startSearch', plan);
  const names = [...attributes, targetName];
  const missing = await call.ask<Uint32Array>('scoreByAdjustedR2', { columns, target, names });

  const warnings = droppedWarnings(targetName, missing[attributes.length] as number);
  attributes.forEach((column, index) => {
    if (!missing[index]) return;
    const message = `Column ${quote(column)} lacks ${counted(missing[index], 'value')}. Those rows are kept, and being missing is fitted as a level of its own.`;
    warnings.push({ code: 'missing-values', message, column });
  });
  return analysis.warnings(warnings);
}

export async function startCfs(
  analysis: Analysis,
  plan: EnginePlan,
  { binning = 'auto', adjust = true }: BuiltInSearchOptions,
): Promise<Warning[]> {
  const { call, attributes, targetName } = analysis;
  await analysis.setTarget();
  await analysis.binFeatures('codes', binning);
  call.send('startSearch', plan);
  const features = await call.ask<EngineFeatures>('scoreByCfs', { adjust });
  return analysis.summary(undefined, [
    ...droppedWarnings(targetName, analysis.summary().droppedRows),
    ...identifierWarnings(identifiersAmong(features), attributes),
  ]).warnings;
}
