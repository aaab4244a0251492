// Dependencies run one way: a folder may use only itself and those listed before it.
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fail, root } from './lib/shell.mjs';
import { filesIn } from './lib/sources.mjs';

const trees = {
  cpp: {
    layers: [
      'core',
      'table',
      'csv',
      'info',
      'discretize',
      'rank',
      'relief',
      'search',
      'bindings',
      'bench',
    ],
    uses: (text) =>
      Array.from(
        text.matchAll(/#include (?:"(\w+)\/|<emscripten)/g),
        ([, folder]) => folder ?? 'bindings',
      ),
  },
  web: {
    layers: ['common', 'runtime', 'input', 'analysis', 'search', 'api', 'selector', 'index.ts'],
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

function importedLayers(text, file, tree) {
  const paths = Array.from(text.matchAll(/from '(\.[^']+)'/g), ([, path]) => path);
  return paths
    .filter((path) => !/\.(csv|svg)\b/.test(path))
    .map((path) => layerOf(tree, join(dirname(file), path)));
}

const layerOf = (tree, file) => relative(join(root, tree), file).split('/')[0];

for (const [tree, { layers, uses }] of Object.entries(trees)) {
  for (const file of filesIn(tree)) {
    const allowed = layers.slice(0, layers.indexOf(layerOf(tree, file)) + 1);
    const forbidden = uses(readFileSync(file, 'utf8'), file, tree).find(
      (layer) => !allowed.includes(layer),
    );
    if (forbidden) fail(`${relative(root, file)} may not depend on ${tree}/${forbidden}.`);
  }
}
