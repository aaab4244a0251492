// The few lines of code that print what each view shows.

import { associationScore, mapped } from '../state/associations.js';
import { pairsShown } from '../state/interactions.js';
import { current } from '../state/list.js';
import { stableTop } from '../state/ranking.js';
import { isSelector, k, pickers, picksOwnCount, type Method } from '../state/selection.js';
import { binning, score, unit } from '../state/settings.js';
import { showsStability } from '../state/view.js';
import { literal } from './literal.js';
import { Script } from './script.js';

const scoring = (): object => ({ binning: binning.value, unit: unit.value });

/** Every column is ranked, and the excluded ones are then left out, as on the page. */
function rankedBy(script: Script, options: object): string {
  const all = `(${script.onTable('rankFeatures', { ...options, ...scoring() }, 'target')}).features`;
  return script.excludes
    ? `${all}\n  .filter(({ attribute }) => !exclude.includes(attribute))`
    : all;
}

function pickedBy(script: Script, method: Method): string {
  if (isSelector(method)) {
    const options = { method, k: picksOwnCount(method) ? undefined : k.value, ...scoring() };
    return `(${script.onRemaining('selectFeatures', options)}).features`;
  }
  const ranked =
    method === 'relief'
      ? `(${script.onRemaining('relief', {})}).features`
      : rankedBy(script, { score: method });
  return `${ranked}.slice(0, ${k.value})`;
}

const table = (rows: string, ...columns: string[]): string =>
  `console.table(${rows}, ${literal(columns)});`;

export function rankingCode(): string {
  const script = new Script();
  const lines = [
    `const ranked = ${rankedBy(script, { score: score.value })};`,
    table('ranked.slice(0, 100)', 'attribute', score.value, 'flags'),
  ];
  if (showsStability.value) {
    const options = { score: score.value, binning: binning.value, k: stableTop };
    lines.push(
      `const stability = ${script.onRemaining('rankStability', options)};`,
      table('stability.features.slice(0, 100)', 'attribute', 'rankInterval', 'importance'),
    );
  }
  if (current.value) {
    const options = { feature: current.value.attribute, ...scoring() };
    lines.push(
      `const column = ${script.onTable('describeFeature', options, 'target')};`,
      'console.table(column.bins);',
    );
  }
  return script.text(...lines);
}

export function selectionCode(): string {
  const script = new Script();
  const methods = new Set(pickers.flatMap(({ method }) => method.value ?? []));
  return script.text(
    ...[...methods].flatMap((method) => [
      `const ${method}Picks = ${pickedBy(script, method)};`,
      `console.log(${literal(method)});`,
      table(`${method}Picks`, 'attribute', 'importance'),
    ]),
  );
}

export function associationsCode(): string {
  const script = new Script();
  const options = { features: mapped.value, score: associationScore.value };
  return script.text(
    `const { attributes, values } = ${script.onTable('associationMatrix', options)};`,
    'console.table(attributes.map((attribute, row) => [attribute, ...values[row]]));',
  );
}

export function interactionsCode(): string {
  const script = new Script();
  return script.text(
    `const { pairs } = ${script.onRemaining('findInteractions', { ...scoring(), top: pairsShown })};`,
    'console.table(pairs);',
  );
}

export function exportCode(): string {
  const script = new Script();
  return script.text(
    `const picks = ${pickedBy(script, pickers[0].method.value as Method)};`,
    'const chosen = picks.map(({ attribute }) => attribute);',
    'const reduced = await table.toColumns([...chosen, target]);',
    `const discretized = ${script.onTable('discretize', {}, 'target', 'features: chosen')};`,
    `console.log(${script.call('toFormula', 'chosen', 'target')});`,
  );
}
