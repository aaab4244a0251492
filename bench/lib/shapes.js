import { seeded, times } from '../../tests/support/random.js';

/** Float64Array columns and a target. Every fifth column, by default, is shifted by the class. */
export function makeTable({
  rows,
  columns,
  classes,
  value,
  signalEvery = 5,
  shift = 0.5,
  seed = 1,
}) {
  const random = seeded(seed);
  const target = Int32Array.from({ length: rows }, () => random.below(classes));
  const column = (index) => {
    const strength = index % signalEvery === 0 ? shift * (0.5 + random.uniform()) : 0;
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      values[row] = value(random.normal() + (2 * strength * target[row]) / classes, random);
    }
    return [`c${index}`, values];
  };
  return { data: Object.fromEntries(times(columns, column)), target };
}

export const shapes = {
  wide: { rows: 1200, columns: 20_000, classes: 2, value: Math.exp },
  tall: { rows: 1_000_000, columns: 20, classes: 2, value: (z) => z },
  multiclass: { rows: 100_000, columns: 100, classes: 10, value: (z) => z },
  ties: { rows: 200_000, columns: 50, classes: 3, value: (z) => Math.round(40 + 8 * z) },
};

export const small = { rows: 2000, columns: 60, classes: 2, value: (z) => z };

/** What any method that sorts must spend: a copy and a native sort of each column. */
export function sortBaseline(data) {
  for (const column of Object.values(data)) new Float64Array(column).sort();
}
