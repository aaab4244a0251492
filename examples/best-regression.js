// Finds the columns of iris that best predict Sepal.Length by least squares.
import { openAsBlob } from 'node:fs';
import { featureSearch, toFormula } from 'infogain';

const target = 'Sepal.Length';
const { best, all } = await featureSearch({
  data: await openAsBlob(new URL('../tests/fixtures/iris.csv', import.meta.url)),
  target,
  evaluate: 'adjustedR2',
  mode: 'exhaustive',
  sizes: [2, 3, 4],
});

for (const { attributes, score } of all) console.log(score.toFixed(6), attributes.join(', '));
console.log('Best:', toFormula(best.attributes, target));
