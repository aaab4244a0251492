import { featureSearch } from 'infogain';
import { makeTable } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

function crossProducts(columns) {
  const centred = columns.map((values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  });
  const products = new Float64Array(columns.length ** 2);
  centred.forEach((a, i) =>
    centred.slice(0, i + 1).forEach((b, j) => {
      let sum = 0;
      for (let row = 0; row < a.length; row++) sum += a[row] * b[row];
      products[i * columns.length + j] = sum;
    }),
  );
  return products;
}

/** The same job in plain JavaScript: one pass over the rows, then a Cholesky factor a subset. */
function plainSearch(data, target) {
  const names = Object.keys(data);
  const size = names.length + 1;
  const products = crossProducts([...Object.values(data), target]);
  const factor = new Float64Array(size * size);
  const members = new Int32Array(size);
  const all = [];
  for (let mask = 1; mask < 2 ** names.length; mask++) {
    const attributes = [];
    for (let i = 0; i < names.length; i++) {
      if ((mask >> i) & 1) members[attributes.push(names[i]) - 1] = i;
    }
    const count = attributes.length;
    members[count] = size - 1;
    for (let i = 0; i <= count; i++) {
      for (let j = 0; j <= i; j++) {
        let rest = products[members[i] * size + members[j]];
        for (let k = 0; k < j; k++) rest -= factor[i * size + k] * factor[j * size + k];
        factor[i * size + j] = i === j ? Math.sqrt(rest) : rest / factor[j * size + j];
      }
    }
    const unexplained = factor[count * size + count] ** 2 / products.at(-1);
    const score = 1 - (unexplained * (target.length - 1)) / (target.length - 1 - count);
    all.push({ attributes, score });
  }
  return all.reduce((best, entry) => (entry.score > best.score ? entry : best));
}

export default async function* () {
  for (const rows of [1000, 1_000_000]) {
    const table = makeTable({ rows, columns: 20, classes: 50, value: (z) => z });
    const [data, target] = [table.data, Float64Array.from(table.target)];
    const search = async (threads) =>
      (await featureSearch({ data, target, evaluate: 'adjustedR2', mode: 'exhaustive', threads }))
        .best;
    let plain, ours;
    const times = await race(
      {
        peer: () => (plain = plainSearch(data, target)),
        one: async () => (ours = await search(1)),
        two: () => search(2),
      },
      { rounds: 3 },
    );
    if (!(Math.abs(plain.score - ours.score) < 1e-9))
      throw new Error('featureSearch and the plain search disagree.');
    yield {
      work: `\`featureSearch\`, every subset of 20 columns, ${rows.toLocaleString('en-US')} rows`,
      against: 'a plain typed-array Cholesky a subset',
      times,
    };
  }
}
