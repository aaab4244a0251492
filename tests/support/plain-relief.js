import { times } from './random.js';

const isMissing = (value) => value === null || Number.isNaN(value);

/** How much two rows differ in a column of finite numbers or of labels. */
function differenceIn(values) {
  const known = values.filter((value) => !isMissing(value));
  if (typeof known[0] === 'string') {
    const levels = new Set(known).size;
    return (a, b) =>
      isMissing(values[a]) || isMissing(values[b]) ? 1 - 1 / levels : +(values[a] !== values[b]);
  }
  const least = Math.min(...known);
  const range = Math.max(...known) - least;
  const scaled = values.map((value) => (isMissing(value) ? null : (value - least) / (range || 1)));
  return (a, b) => {
    if (scaled[a] !== null && scaled[b] !== null) return Math.abs(scaled[a] - scaled[b]);
    const value = scaled[a] ?? scaled[b];
    return value === null ? 1 : Math.max(value, 1 - value);
  };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

function nearest(differences, row, candidates, count) {
  return candidates
    .filter((other) => other !== row)
    .map((other) => ({ other, distance: sum(differences.map((differ) => differ(row, other))) }))
    .sort((a, b) => (Math.abs(a.distance - b.distance) < 1e-12 ? 0 : a.distance - b.distance))
    .slice(0, count)
    .map(({ other }) => other);
}

/** Kononenko's ReliefF, on arrays of cells. */
export function plainReliefF(columns, target, neighbours) {
  const differences = columns.map(differenceIn);
  const rows = times(target.length, (row) => row);
  const classes = [...new Set(target)].map((label) => rows.filter((row) => target[row] === label));
  const weights = columns.map(() => 0);
  for (const row of rows) {
    const own = classes.find((members) => members.includes(row));
    for (const members of classes) {
      const factor = members === own ? -1 : members.length / (rows.length - own.length);
      const near = nearest(differences, row, members, neighbours);
      for (const other of near) {
        differences.forEach((differ, column) => {
          weights[column] += (factor * differ(row, other)) / near.length / rows.length;
        });
      }
    }
  }
  return weights;
}

/** Robnik-Šikonja and Kononenko's RReliefF. */
export function plainRReliefF(columns, target, neighbours) {
  const differences = columns.map(differenceIn);
  const inTarget = differenceIn(target);
  const rows = times(target.length, (row) => row);
  const pairs = rows.flatMap((row) =>
    nearest(differences, row, rows, neighbours).map((other) => [row, other]),
  );
  const mean = (measure) => sum(pairs.map((pair) => measure(...pair))) / pairs.length;
  const ofTarget = mean(inTarget);
  return differences.map((differ) => {
    const ofBoth = mean((a, b) => differ(a, b) * inTarget(a, b));
    return ofBoth / ofTarget - (mean(differ) - ofBoth) / (1 - ofTarget);
  });
}
