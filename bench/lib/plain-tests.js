// Tests of one column against two classes, written plainly, to compare power with.

/** Two-sided. It is exact down to 1e-14, which is far below any threshold here. */
function normalTail(z) {
  if (Math.abs(z) > 7.5) return 1e-14;
  let sum = 0;
  for (let term = Math.abs(z), odd = 3; term > 1e-17; term *= (z * z) / odd, odd += 2) sum += term;
  return Math.max(1e-14, 1 - sum * Math.exp((-z * z) / 2) * Math.sqrt(2 / Math.PI));
}

function normalQuantile(share) {
  let [low, high] = [0, 8];
  for (let round = 0; round < 40; round++) {
    const middle = (low + high) / 2;
    [low, high] =
      normalTail(middle) > 2 * Math.min(share, 1 - share) ? [middle, high] : [low, middle];
  }
  return share < 0.5 ? -low : low;
}

const chiSquared7Tail = (x) =>
  normalTail(Math.sqrt(x)) +
  Math.sqrt((2 * x) / Math.PI) * Math.exp(-x / 2) * (1 + x / 3 + (x * x) / 15);

/** Student's test, by Wallace's normal approximation. */
export function tTest(values, target) {
  const n = values.length;
  let [x, y, xx, xy] = [0, 0, 0, 0];
  values.forEach((value, row) => {
    x += value;
    y += target[row];
    xx += value * value;
    xy += value * target[row];
  });
  const squared = (n * xy - x * y) ** 2 / ((n * xx - x * x) * y * (n - y));
  return normalTail((Math.sqrt(-(n - 2) * Math.log(1 - squared)) * (8 * n - 15)) / (8 * n - 13));
}

const scoresOf32 = Array.from({ length: 32 }, (_, bin) => normalQuantile((bin + 0.5) / 32));

/** The weighted harmonic mean of three tests on ranks: of shift, of spread, and of 8 bins' counts. */
export function threeRankTests(values, target) {
  const n = values.length;
  const places = new Float64Array(n);
  Array.from(values.keys())
    .sort((a, b) => values[a] - values[b])
    .forEach((row, rank) => (places[row] = (rank + 0.5) / n));
  const counts = Array.from({ length: 8 }, () => [0, 0]);
  places.forEach((place, row) => counts[Math.floor(8 * place)][target[row]]++);
  const positives = target.reduce((sum, code) => sum + code);
  let [g, pearson] = [0, 0];
  for (const bin of counts) {
    bin.forEach((rows, code) => {
      const expected = ((bin[0] + bin[1]) * (code ? positives : n - positives)) / n;
      g += rows && 2 * rows * Math.log(rows / expected);
      pearson += (rows - expected) ** 2 / expected;
    });
  }
  const shift = tTest(
    places.map((place) => scoresOf32[Math.floor(32 * place)]),
    target,
  );
  const spread = tTest(
    places.map((place) => (place - 0.5) ** 2),
    target,
  );
  return (
    1 / (0.7 / shift + 0.1 / spread + 0.2 / chiSquared7Tail(Math.max(0, Math.min(g, pearson))))
  );
}

/** The names of the columns that a test finds at a false discovery rate of 5%. */
export function discoveries(test, data, target) {
  const tested = Object.entries(data)
    .map(([name, values]) => ({ name, pValue: test(values, target) }))
    .sort((a, b) => a.pValue - b.pValue);
  const last = tested.findLastIndex(
    ({ pValue }, place) => pValue <= (0.05 * (place + 1)) / tested.length,
  );
  return tested.slice(0, last + 1).map(({ name }) => name);
}
