// The few lines of code that reproduce each view.

import { dataset, type Dataset } from '../state/dataset.js';
import { associationCount, associationScore, pairsShown } from '../state/pairs.js';
import { current, stableTop } from '../state/ranking.js';
import { callFor, k, pickers, type Method } from '../state/selection.js';
import { binning, excluded, score, target, unit } from '../state/settings.js';
import { showsStability } from '../state/view.js';
import { entries, literal } from './literal.js';

/** A Node script that reads the table as the page did. Each `call` is noted for the import. */
class Script {
  readonly #dataset = dataset.value as Dataset;
  readonly #verbs = new Set(['readCsv']);

  call(verb: string, ...args: string[]): string {
    this.#verbs.add(verb);
    return `${verb}(${args.join(', ')})`;
  }

  /** A call on the table. `more` are entries that are already source. */
  onTable(verb: string, options: object, ...more: string[]): string {
    const all = [...more, ...entries({ ...options, types: this.#dataset.options.types })];
    return `await ${this.call(verb, 'table', `{ ${all.join(', ')} }`)}`;
  }

  onFeatures(verb: string, options: object): string {
    const features = excluded.value.size > 0 ? ['features'] : [];
    return this.onTable(verb, options, 'target', ...features);
  }

  ranking(): string {
    const options = { score: score.value, binning: binning.value, unit: unit.value };
    return `const ranking = ${this.onFeatures('rankFeatures', options)};`;
  }

  picks(method: Method): string {
    const { verb, options } = callFor(method);
    const result = this.onFeatures(verb, options);
    return verb === 'selectFeatures'
      ? `(${result}).features.map((entry) => entry.attribute)`
      : this.top(result, k.value);
  }

  top(result: string, count: number): string {
    return this.call('cutAttrs', result, literal({ k: count }));
  }

  text(...lines: string[]): string {
    const { source, options } = this.#dataset;
    const reading = entries(options).length > 0 ? `, ${literal(options)}` : '';
    const leftOut = [
      `const leftOut = new Set([target, ${[...excluded.value].map(literal).join(', ')}]);`,
      'const features = table.columns.map(({ name }) => name).filter((name) => !leftOut.has(name));',
    ];
    return [
      'import { openAsBlob } from "node:fs";',
      `import { ${[...this.#verbs].sort().join(', ')} } from "infogain";`,
      '',
      `const file = await openAsBlob(${literal(source.name)}); // In a page, any File will do.`,
      `const table = await readCsv(file${reading});`,
      `const target = ${literal(target.value)};`,
      ...(excluded.value.size > 0 ? leftOut : []),
      '',
      ...lines,
      '',
    ].join('\n');
  }
}

export function rankingCode(): string {
  const script = new Script();
  const lines = [script.ranking(), 'console.log(ranking.features);'];
  if (showsStability.value) {
    const options = { score: score.value, binning: binning.value, k: stableTop };
    lines.push(`console.log(${script.onFeatures('rankStability', options)});`);
  }
  if (current.value) {
    const options = { feature: current.value.attribute, binning: binning.value, unit: unit.value };
    lines.push(`console.log(${script.onTable('describeFeature', options, 'target')});`);
  }
  return script.text(...lines);
}

export function selectionCode(): string {
  const script = new Script();
  const methods = pickers.flatMap(({ method }) => method.value ?? []);
  return script.text(...methods.map((method) => `console.log(${script.picks(method)});`));
}

export function associationsCode(): string {
  const script = new Script();
  const options = { score: associationScore.value };
  return script.text(
    script.ranking(),
    `const top = ${script.top('ranking', associationCount.value)};`,
    `console.log(${script.onTable('associationMatrix', options, 'features: top')});`,
  );
}

export function interactionsCode(): string {
  const script = new Script();
  const options = { binning: binning.value, unit: unit.value, top: pairsShown };
  return script.text(
    `const { pairs } = ${script.onFeatures('findInteractions', options)};`,
    'console.log(pairs);',
  );
}

export function exportCode(): string {
  const script = new Script();
  const method = pickers[0].method.value as Method;
  const chosen = method === score.value ? script.top('ranking', k.value) : script.picks(method);
  return script.text(
    script.ranking(),
    `const chosen = ${chosen};`,
    'const reduced = await table.toColumns([...chosen, target]);',
    `const discretized = ${script.onTable('discretize', {}, 'target', 'features: chosen')};`,
    `console.log(${script.call('toFormula', 'chosen', 'target')});`,
  );
}
