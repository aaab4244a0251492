// What one would write in JavaScript for work on pairs: a typed array of counts, one pass over the
// rows for each pair, and n ln n from a table. Columns and the target are Uint8Arrays of codes.

import { seeded, times } from '../../tests/support/random.js';

/**
 * Columns of three levels, each with odds of its own. Every one follows the class in some rows,
 * for a weak column would be left out by `adjust`, and the comparison would flatter it.
 */
export function threeLevels(rows, columnCount) {
  const random = seeded(1);
  const target = Uint8Array.from({ length: rows }, () => random.below(2));
  const columns = times(columnCount, () => {
    const signal = 0.25 + 0.15 * random.uniform();
    const low = 0.15 + 0.3 * random.uniform();
    const high = 0.85 - 0.3 * random.uniform();
    return target.map((y) => {
      if (random.uniform() < signal) return 2 * y;
      const draw = random.uniform();
      return (draw > low) + (draw > high);
    });
  });
  return { columns, target, levels: 3, classes: 2 };
}

/** Apart from the rest, so that the compiler keeps its arrays in registers. */
function count(counts, x, pivot, width) {
  for (let row = 0; row < x.length; row++) counts[x[row] * width + pivot[row]]++;
}

function counter({ target, levels, classes }) {
  const rows = target.length;
  const xLogX = Float64Array.from({ length: rows + 1 }, (_, n) => n && n * Math.log(n));
  const counts = new Int32Array(levels * levels * Math.max(classes, levels));

  /** The gain of x and w together about y, where `pivot` is w * yLevels + y for each row. */
  function gain(x, pivot, wLevels, yLevels, yEntropy) {
    const width = wLevels * yLevels;
    counts.fill(0, 0, levels * width);
    count(counts, x, pivot, width);
    let sum = 0;
    for (let first = 0; first < levels * width; first += yLevels) {
      let inLevel = 0;
      for (let cell = first; cell < first + yLevels; cell++) {
        inLevel += counts[cell];
        sum += xLogX[counts[cell]];
      }
      sum -= xLogX[inLevel];
    }
    return yEntropy + sum / rows;
  }
  const entropy = (y, yLevels) => -gain(new Uint8Array(rows), y, 1, yLevels, 0);

  /** Each of these takes a fixed column, and gives the function that scores another against it. */
  return {
    gainAbout(y, yLevels) {
      const yEntropy = entropy(y, yLevels);
      return (x) => gain(x, y, 1, yLevels, yEntropy);
    },
    jointGainWith(w) {
      const pivot = w.map((level, row) => level * classes + target[row]);
      const yEntropy = entropy(target, classes);
      return (x) => gain(x, pivot, levels, classes, yEntropy);
    },
  };
}

/** The places of the k columns that textbook mRMR or JMI picks. */
export function plainSelection(table, method, k) {
  const { columns, target, levels, classes } = table;
  const { gainAbout, jointGainWith } = counter(table);
  const gains = Float64Array.from(columns, gainAbout(target, classes));
  const totals = new Float64Array(columns.length);
  const taken = new Uint8Array(columns.length);
  const picks = [gains.indexOf(gains.reduce((a, b) => Math.max(a, b)))];
  while (picks.length < k) {
    taken[picks.at(-1)] = 1;
    const w = columns[picks.at(-1)];
    const withLatest = method === 'mrmr' ? gainAbout(w, levels) : jointGainWith(w);
    let best = -Infinity;
    let winner;
    for (let x = 0; x < columns.length; x++) {
      if (taken[x]) continue;
      totals[x] += withLatest(columns[x]);
      const score = method === 'mrmr' ? gains[x] - totals[x] / picks.length : totals[x];
      if (score > best) [best, winner] = [score, x];
    }
    picks.push(winner);
  }
  return picks;
}

/** The places of the two columns with the most synergy. It takes no account of chance. */
export function plainBestPair(table) {
  const { columns, target, classes } = table;
  const { gainAbout, jointGainWith } = counter(table);
  const gains = Float64Array.from(columns, gainAbout(target, classes));
  let best = -Infinity;
  let winner;
  for (let w = 0; w < columns.length; w++) {
    const withFirst = jointGainWith(columns[w]);
    for (let x = w + 1; x < columns.length; x++) {
      const synergy = withFirst(columns[x]) - gains[x] - gains[w];
      if (synergy > best) [best, winner] = [synergy, [w, x]];
    }
  }
  return winner;
}
