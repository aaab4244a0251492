// The definitions, written as plainly as they can be. A column is an array of labels.

const sum = (values) => values.reduce((total, value) => total + value, 0);

function countsOf(column) {
  const counts = new Map();
  for (const label of column) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts.values()];
}

export const joined = (x, w) => x.map((label, row) => `${label}|${w[row]}`);

export const entropy = (x) =>
  -sum(countsOf(x).map((count) => (count / x.length) * Math.log(count / x.length)));

export const infoGain = (x, y) => entropy(x) + entropy(y) - entropy(joined(x, y));

const logFactorials = [0];
function logFactorial(n) {
  for (let i = logFactorials.length; i <= n; i++)
    logFactorials.push(logFactorials[i - 1] + Math.log(i));
  return logFactorials[n];
}
const logChoose = (n, k) => logFactorial(n) - logFactorial(k) - logFactorial(n - k);

export function chanceGain(x, y) {
  const rows = x.length;
  const classCounts = countsOf(y);
  let total = 0;
  for (const a of countsOf(x)) {
    for (const b of classCounts) {
      for (let n = Math.max(1, a + b - rows); n <= Math.min(a, b); n++) {
        const odds = Math.exp(logChoose(b, n) + logChoose(rows - b, a - n) - logChoose(rows, a));
        total += odds * (n / rows) * Math.log((rows * n) / (a * b));
      }
    }
  }
  return total;
}

export const gain = (x, y, adjust) => infoGain(x, y) - (adjust ? chanceGain(x, y) : 0);

const share = (part, whole) => (part < 1e-10 ? 0 : part / whole);

export const uncertainty = (x, y, adjust) =>
  share(gain(x, y, adjust), (entropy(x) + entropy(y)) / 2 - (adjust ? chanceGain(x, y) : 0));

function cramersV(x, y) {
  const [xLevels, yLevels] = [x, y].map((column) => [...new Set(column)]);
  const count = (test) => x.filter((_, row) => test(row)).length;
  let chiSquared = 0;
  for (const a of xLevels) {
    for (const b of yLevels) {
      const expected = (count((row) => x[row] === a) * count((row) => y[row] === b)) / x.length;
      chiSquared += (count((row) => x[row] === a && y[row] === b) - expected) ** 2 / expected;
    }
  }
  return Math.sqrt(share(chiSquared, x.length * (Math.min(xLevels.length, yLevels.length) - 1)));
}

export const plainScores = {
  infoGain,
  gainRatio: (x, y) => share(infoGain(x, y), entropy(x)),
  symUncert: (x, y) => uncertainty(x, y, false),
  adjustedGain: (x, y) => Math.max(0, gain(x, y, true)),
  adjustedUncert: (x, y) => uncertainty(x, y, true),
  missingGain: (x, y) =>
    infoGain(
      x.map((label) => label === null),
      y,
    ),
  cramersV,
};

/** The names of the columns that the textbook methods may pick. */
const varying = (columns) => Object.keys(columns).filter((name) => new Set(columns[name]).size > 1);

/** The first of the entries whose importance is the highest. */
const bestOf = (entries) =>
  entries.reduce((best, entry) => (entry.importance > best.importance + 1e-11 ? entry : best));

/** mRMR, JMI or CMIM, with every pair worked out anew at every step. */
export function greedySelection(columns, y, { method, k, adjust }) {
  const about = (x, target) => gain(x, target, adjust);
  const criterion = {
    mrmr: (x, picked) => about(x, y) - sum(picked.map((w) => about(x, w))) / picked.length,
    jmi: (x, picked) => sum(picked.map((w) => about(joined(x, w), y))),
    cmim: (x, picked) =>
      Math.min(about(x, y), ...picked.map((w) => about(joined(x, w), y) - about(w, y))),
  }[method];
  const picks = [];
  let open = varying(columns);
  while (picks.length < k && open.length > 0) {
    const picked = picks.map(({ attribute }) => columns[attribute]);
    const scoreOf = (x) => (picks.length === 0 ? about(x, y) : criterion(x, picked));
    picks.push(
      bestOf(open.map((attribute) => ({ attribute, importance: scoreOf(columns[attribute]) }))),
    );
    open = open.filter((name) => name !== picks.at(-1).attribute);
  }
  return picks;
}

export function fcbf(columns, y, adjust) {
  const picks = [];
  let open = varying(columns).map((attribute) => ({
    attribute,
    importance: uncertainty(columns[attribute], y, adjust),
  }));
  while (open.length > 0) {
    const kept = bestOf(open);
    picks.push(kept);
    open = open.filter(
      ({ attribute, importance }) =>
        attribute !== kept.attribute &&
        uncertainty(columns[attribute], columns[kept.attribute], adjust) < importance - 1e-11,
    );
  }
  return picks;
}

export function cfsMerit(subset, y, adjust) {
  const pairs = subset.flatMap((x, i) => subset.slice(i + 1).map((w) => uncertainty(x, w, adjust)));
  const relevance = sum(subset.map((x) => uncertainty(x, y, adjust)));
  return subset.length === 0 ? 0 : relevance / Math.sqrt(subset.length + 2 * sum(pairs));
}
