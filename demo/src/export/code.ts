// The few lines of code that print what each view shows.

import { associationScore, mapped } from '../state/associations.js';
import { describingOptions } from '../state/column.js';
import { pairsShown } from '../state/interactions.js';
import { current } from '../state/list.js';
import { inferredGroups, stableTop, wholeRanking } from '../state/ranking.js';
import { countFor, isSelector, notFeatures, pickers, type Method } from '../state/selection.js';
import { binning, excluded, groups, score, scoreOption, unit } from '../state/settings.js';
import { showsStability } from '../state/view.js';
import { tableName } from '../ui/download.js';
import { literal } from './literal.js';
import { Script } from './script.js';

const scoring = (): object => ({ groups: groups.value, binning: binning.value, unit: unit.value });

/** A call on the target and the columns that are not excluded. */
function onRemaining(script: Script, verb: string, options: object): string {
  const inferred = inferredGroups(wholeRanking.value, (name) => !excluded.value.has(name));
  const names = script.excludes ? ['target', 'exclude'] : ['target'];
  return script.onTable(verb, { ...options, ...scoring(), ...inferred }, ...names);
}

/** Every column is ranked, and the excluded ones are then left out, as on the page. */
function rankedBy(script: Script, options: object): string {
  const all = `(${script.onTable('rankFeatures', { ...options, ...scoring() }, 'target')}).features`;
  return script.excludes
    ? `${all}\n  .filter(({ attribute }) => !exclude.includes(attribute))`
    : all;
}

function pickedBy(script: Script, method: Method): string {
  const k = countFor(method);
  if (isSelector(method))
    return `(${onRemaining(script, 'selectFeatures', { method, k })}).features`;
  const exclude = notFeatures({ groups: groups.value }, excluded.value);
  const ranked =
    method === 'relief'
      ? `(${script.onTable('relief', exclude.length > 0 ? { exclude } : {}, 'target')}).features`
      : `${rankedBy(script, scoreOption(method))}\n  .filter(({ flags }) => !flags.includes("weak") && !flags.includes("identifier"))`;
  return `${ranked}.slice(0, ${k})`;
}

const table = (rows: string, ...columns: string[]): string =>
  `console.table(${rows}, ${literal(columns)});`;

export function rankingCode(): string {
  const script = new Script();
  const lines = [
    `const ranked = ${rankedBy(script, { ...scoreOption(score.value), positive: wholeRanking.value?.positive })};`,
    table('ranked.slice(0, 100)', 'attribute', 'direction', score.value, 'qValue', 'flags'),
  ];
  if (showsStability.value) {
    const options = { ...scoreOption(score.value), k: stableTop };
    lines.push(
      `const stability = ${onRemaining(script, 'rankStability', options)};`,
      table('stability.features.slice(0, 100)', 'attribute', 'rankInterval', 'importance'),
    );
  }
  if (wholeRanking.value && current.value) {
    const options = { ...scoring(), ...describingOptions(wholeRanking.value, current.value) };
    lines.push(
      `const column = ${script.onTable('describeFeature', options, 'target')};`,
      'console.table(column.bins);',
    );
  }
  return script.text(...lines);
}

export function selectionCode(): string {
  const script = new Script();
  const methods = new Set<Method>([
    'forward',
    ...pickers.flatMap(({ method }) => method.value ?? []),
  ]);
  const figures: Partial<Record<Method, string[]>> = {
    forward: ['importance', 'explained'],
    share: ['share'],
  };
  return script.text(
    ...[...methods].flatMap((method) => [
      `const ${method}Picks = ${pickedBy(script, method)};`,
      `console.log(${literal(method)});`,
      table(`${method}Picks`, 'attribute', ...(figures[method] ?? ['importance'])),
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
    `const { pairs } = ${onRemaining(script, 'findInteractions', { top: pairsShown })};`,
    'console.table(pairs.filter(({ flags }) => !flags.includes("weak")));',
  );
}

export function exportCode(): string {
  const script = new Script();
  const bins =
    binning.value === 'mdl'
      ? { method: 'mdl' }
      : {
          method: 'auto',
          groups: groups.value,
          ...inferredGroups(wholeRanking.value, () => false),
        };
  return script.text(
    `const picks = ${pickedBy(script, pickers[0].method.value as Method)};`,
    'const chosen = picks.map(({ attribute }) => attribute);',
    `console.log(${script.call('toFormula', 'chosen', 'target')});`,
    'const reduced = await table.toColumns([...chosen, target]);',
    `const { data, model } = ${script.onTable('discretize', bins, 'target', 'features: chosen')};`,
    `console.log(${script.call('toSql', 'model', literal({ table: tableName() }))});`,
  );
}
