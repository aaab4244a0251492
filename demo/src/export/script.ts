import { dataset, type Dataset } from '../state/dataset.js';
import { excluded, target } from '../state/settings.js';
import { entries, literal } from './literal.js';

export const scriptName = 'infogain.mjs';

/** A Node script that reads the table as the page did. Each `call` is noted for the import. */
export class Script {
  readonly #dataset = dataset.value as Dataset;
  readonly #verbs = new Set(['readCsv']);
  readonly excludes = excluded.value.size > 0;

  call(verb: string, ...args: string[]): string {
    this.#verbs.add(verb);
    return `${verb}(${args.join(', ')})`;
  }

  /** A call on the table. `more` are entries that are already source. */
  onTable(verb: string, options: object, ...more: string[]): string {
    const all = [...more, ...entries({ ...options, types: this.#dataset.options.types })];
    return `await ${this.call(verb, 'table', `{ ${all.join(', ')} }`)}`;
  }

  text(...lines: string[]): string {
    const { source, options } = this.#dataset;
    const reading = entries(options).length > 0 ? `, ${literal(options)}` : '';
    return [
      `// Save this as ${scriptName}, in the folder of the table's file. Then run, in that folder:`,
      `//   npm install infogain && node ${scriptName}`,
      'import { openAsBlob } from "node:fs";',
      `import { ${[...this.#verbs].sort().join(', ')} } from "infogain";`,
      '',
      `const file = await openAsBlob(${literal(source.name)}); // In a page, any File will do.`,
      `const table = await readCsv(file${reading});`,
      `const target = ${literal(target.value)};`,
      ...(this.excludes ? [`const exclude = ${literal([...excluded.value])};`] : []),
      '',
      ...lines,
      '',
    ].join('\n');
  }
}
