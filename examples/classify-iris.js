// Keeps the best two of iris's four measurements, and tests a classifier on rows that neither it
// nor the selector has seen.
import { openAsBlob } from 'node:fs';
import { FeatureSelector, readCsv } from 'infogain';
import KNN from 'ml-knn';

const table = await readCsv(
  await openAsBlob(new URL('../tests/fixtures/iris.csv', import.meta.url)),
);
const { Species: species, ...measurements } = await table.toColumns();
const names = Object.keys(measurements);
const matrix = species.map((_, row) => names.map((name) => measurements[name][row]));

const training = (items) => items.filter((_, row) => row % 3 !== 0);
const heldOut = (items) => items.filter((_, row) => row % 3 === 0);

const selector = new FeatureSelector({ k: 2 });
const reduced = await selector.fitTransform(training(matrix), training(species));
const model = new KNN(reduced, training(species), { k: 5 });

const predicted = model.predict(await selector.transform(heldOut(matrix)));
const right = heldOut(species).filter((label, row) => label === predicted[row]).length;

// A matrix's columns are named x0, x1 and so on.
console.log('Kept:', selector.selected.map((column) => names[column.slice(1)]).join(', '));
console.log(`Right: ${right} of ${predicted.length} held-out rows`);
