// Each evaluator readies the session for its search, and gives its warnings.

import type { Analysis } from '../analysis/analysis.js';
import { identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import { textbookBinning } from '../analysis/options.js';
import type { Warning } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import { checkLimits } from '../input/limits.js';
import type { BuiltInSearchOptions } from './options.js';

function droppedWarnings(column: string, rows: number): Warning[] {
  const message = `The target ${quote(column)} is missing in ${counted(rows, 'row')}, which the search left out.`;
  return rows > 0 ? [{ code: 'rows-dropped', message, column }] : [];
}

export async function startAdjustedR2(analysis: Analysis): Promise<Warning[]> {
  const { call, dataset, attributes, targetName } = analysis;
  await checkLimits(call, { regressors: attributes.length });
  const target = await analysis.loadTarget();
  const columns = await dataset.load(analysis.features);
  const names = [...attributes, targetName];
  const { missing, droppedRows } = await call.ask('scoreByAdjustedR2', { columns, target, names });

  const warnings = droppedWarnings(targetName, droppedRows);
  attributes.forEach((column, index) => {
    if (!missing[index]) return;
    const message = `Column ${quote(column)} lacks ${counted(missing[index], 'value')}. Those rows are kept, and being missing is fitted as a level of its own.`;
    warnings.push({ code: 'missing-values', message, column });
  });
  return analysis.warnings(warnings);
}

export async function startCfs(
  analysis: Analysis,
  { binning = 'auto', adjust = true }: BuiltInSearchOptions,
): Promise<Warning[]> {
  const { call, attributes, targetName } = analysis;
  await testFeatures(analysis, 'codes', adjust ? binning : textbookBinning(binning));
  call.send('scoreByCfs', adjust);
  const identifiers = await call.ask('listIdentifiers');
  return analysis.summary(undefined, [
    ...droppedWarnings(targetName, analysis.summary().droppedRows),
    ...identifierWarnings(identifiers, attributes),
  ]).warnings;
}
