// Dependencies run one way: a folder may use only itself and those listed before it, and no
// TypeScript files may import each other in a circle, even for types alone.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fail, root } from './lib/shell.mjs';
import { filesIn } from './lib/sources.mjs';

const trees = {
  cpp: {
    layers: [
      'core',
      'table',
      'cells',
      'csv',
      'info',
      'discretize',
      'evidence',
      'rank',
      'relief',
      'search',
      'forward',
      'engine',
      'bindings',
      'bench',
    ],
    uses: (file) =>
      Array.from(
        readFileSync(file, 'utf8').matchAll(/#include (?:"(\w+)\/|<emscripten)/g),
        ([, folder]) => folder ?? 'bindings',
      ),
  },
  web: {
    layers: [
      'common',
      'runtime',
      'input',
      'analysis',
      'search',
      'sql',
      'report',
      'api',
      'selector',
      'index.ts',
      'cli',
    ],
    uses: importedLayers,
  },
  'demo/src': {
    layers: [
      'assets.d.ts',
      'styles',
      'state',
      'text',
      'samples',
      'ui',
      'charts',
      'export',
      'views',
      'shell',
      'main.tsx',
    ],
    uses: importedLayers,
  },
};

/** The source files that a TypeScript file imports, at once or later. */
function importsOf(file) {
  const imports = readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']+)'/g);
  return Array.from(imports, ([, path]) => join(dirname(file), path.replace(/\.(js|tsx?)$/, '')))
    .flatMap((stem) => [`${stem}.ts`, `${stem}.tsx`, join(stem, 'index.ts')])
    .filter(existsSync);
}

function importedLayers(file, tree) {
  return importsOf(file).map((imported) => layerOf(tree, imported));
}

const layerOf = (tree, file) => relative(join(root, tree), file).split('/')[0];

for (const [tree, { layers, uses }] of Object.entries(trees)) {
  for (const file of filesIn(tree)) {
    const allowed = layers.slice(0, layers.indexOf(layerOf(tree, file)) + 1);
    const forbidden = uses(file, tree).find((layer) => !allowed.includes(layer));
    if (forbidden) fail(`${relative(root, file)} may not depend on ${tree}/${forbidden}.`);
  }
}

const checked = new Set();

function refuseCycles(file, importers) {
  if (importers.includes(file)) {
    const cycle = [...importers.slice(importers.indexOf(file)), file];
    fail(`imports go in a circle: ${cycle.map((step) => relative(root, step)).join(' -> ')}.`);
  }
  if (checked.has(file)) return;
  checked.add(file);
  for (const imported of importsOf(file)) refuseCycles(imported, [...importers, file]);
}

for (const file of filesIn('web', 'demo/src')) refuseCycles(file, []);
