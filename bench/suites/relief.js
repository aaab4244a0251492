import { relief } from 'infogain';
import { makeTable, small } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

/** The columns scaled by their ranges, a row after another. */
function scaledRows(columns) {
  const cells = new Float64Array(columns.length * columns[0].length);
  columns.forEach((values, column) => {
    const least = Math.min(...values);
    const range = Math.max(...values) - least;
    values.forEach(
      (value, row) => (cells[row * columns.length + column] = (value - least) / range),
    );
  });
  return cells;
}

/** ReliefF for two classes and complete numbers, keeping the nearest by insertion. */
function plainRelief(columns, target, neighbours = 10) {
  const [rows, width] = [target.length, columns.length];
  const cells = scaledRows(columns);
  const weights = new Float64Array(width);
  const nearest = new Int32Array(2 * neighbours);
  const distances = new Float64Array(2 * neighbours);
  for (let row = 0; row < rows; row++) {
    const own = row * width;
    distances.fill(Infinity);
    for (let other = 0; other < rows; other++) {
      if (other === row) continue;
      const start = other * width;
      let distance = 0;
      for (let i = 0; i < width; i++) distance += Math.abs(cells[own + i] - cells[start + i]);
      const first = target[other] === target[row] ? 0 : neighbours;
      let place = first + neighbours - 1;
      if (distance >= distances[place]) continue;
      for (; place > first && distances[place - 1] > distance; place--) {
        distances[place] = distances[place - 1];
        nearest[place] = nearest[place - 1];
      }
      distances[place] = distance;
      nearest[place] = start;
    }
    for (let place = 0; place < nearest.length; place++) {
      const share = (place < neighbours ? -1 : 1) / (rows * neighbours);
      for (let i = 0; i < width; i++)
        weights[i] += share * Math.abs(cells[own + i] - cells[nearest[place] + i]);
    }
  }
  return weights;
}

export default async function* () {
  const { data, target } = makeTable(small);
  let plain, ours;
  const times = await race({
    peer: () => (plain = plainRelief(Object.values(data), target)),
    one: async () => (ours = await relief(data, { target, threads: 1 })),
    two: () => relief(data, { target, threads: 2 }),
  });
  if (!(Math.abs(Math.max(...plain) - ours.features[0].importance) < 1e-9))
    throw new Error('relief and the plain loop disagree.');
  yield { work: '`relief`, 2,000 x 60', against: 'a plain typed-array loop', times, targets: [5] };
}
