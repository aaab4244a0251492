// Seeded tables of which the truth is known. The tests run them small, and the benchmarks large.
import { findInteractions, rankFeatures } from 'infogain';
import { seeded, times } from './random.js';

export const numbers = (rows, valueAt) => new Float64Array(rows).map((_, row) => valueAt(row));
export const named = (prefix, count, make) =>
  Object.fromEntries(times(count, (i) => [`${prefix}${i}`, make(i)]));
export const isWeak = ({ flags }) => flags.includes('weak');
export const shareOf = (items, test) => items.filter(test).length / items.length;
export const coin = (random, logit) => Number(random.uniform() < 1 / (1 + Math.exp(-logit)));

const labels = times(2000, (i) => `L${i}`);
const threeYears = times(5000, (i) => new Date(1.6e12 + i * 18_921_601));

/** Each makes a column of noise. */
export const noiseKinds = {
  continuous: (random, rows) => numbers(rows, random.normal),
  skewed: (random, rows) => numbers(rows, () => Math.exp(3 * random.normal())),
  tied: (random, rows) => numbers(rows, () => Math.round(1.5 * random.normal())),
  'whole numbers': (random, rows) => numbers(rows, () => random.below(rows / 8)),
  'mostly zero': (random, rows) =>
    numbers(rows, () => (random.uniform() < 0.1 ? random.uniform() : 0)),
  'partly missing': (random, rows) =>
    numbers(rows, () => (random.uniform() < 0.3 ? NaN : random.normal())),
  'rare binary': (random, rows) =>
    numbers(rows, () => Number(random.uniform() < Math.max(0.02, 2 / rows))),
  'few labels': (random, rows) => times(rows, () => labels[Math.floor(4 * random.uniform() ** 2)]),
  'many labels': (random, rows) =>
    times(rows, () => labels[Math.floor((rows / 4) * random.uniform() ** 2)]),
  dates: (random, rows) => times(rows, () => random.pick(threeYears)),
};

const withPositives = (random, rows, count) =>
  random.shuffled(times(rows, (row) => Number(row < count)));

export const targetKinds = {
  balanced: (random, rows) => withPositives(random, rows, rows / 2),
  '2% positive': (random, rows) => withPositives(random, rows, Math.max(2, rows / 50)),
  'many classes': (random, rows) =>
    times(rows, () => labels[Math.floor(10 * random.uniform() ** 1.5)]),
  numeric: (random, rows) => numbers(rows, () => Math.exp(random.normal())),
};

/** On noise: the shares of p-values below 0.05 and 0.001, over those levels, and the tables with a finding. */
export async function calibration({ noise, target, draws, seed }) {
  const random = seeded(seed);
  const entries = [];
  let tablesWithFinding = 0;
  for (let draw = 0; draw < draws; draw++) {
    const { features } = await rankFeatures(noise, {
      target: targetKinds[target](random, noise.rows),
    });
    tablesWithFinding += Number(!features.every(isWeak));
    for (const { pValue } of features) entries.push(pValue);
  }
  const over = (level) => shareOf(entries, (pValue) => pValue < level) / level;
  return { at5: over(0.05), at01: over(0.001), tablesWithFinding };
}

/** Each makes a value of a column that differs in class 1. */
export const effects = {
  shift: { rows: 100, value: (random, y) => y + random.normal() },
  spread: { rows: 300, value: (random, y) => (y ? 1.6 : 1) * random.normal() },
  cluster: {
    rows: 300,
    value: (random, y) =>
      y && random.uniform() < 0.4 ? 0.3 + 0.1 * random.normal() : random.normal(),
  },
};

/** Columns real0, real1... with the effect, among noise0, noise1... */
export function plantedTable(effect, { planted, columns, seed }) {
  const random = seeded(seed);
  const { rows, value } = effects[effect];
  const target = withPositives(random, rows, rows / 2);
  const real = named('real', planted, () => numbers(rows, (row) => value(random, target[row])));
  return {
    data: { ...real, ...named('noise', columns - planted, () => numbers(rows, random.normal)) },
    target,
  };
}

/**
 * Groups of unequal size. `real` describes the group and bears on the target, the columns noise...
 * describe it and do not, and `within` varies inside groups and bears on the target.
 */
export function groupedTable({ groups, fixed, seed, noiseEach = 5 }) {
  const random = seeded(seed);
  const typicalSize = groups > 1000 ? 3 : 12;
  const groupOf = times(groups, (group) =>
    times(1 + Math.floor(typicalSize * Math.exp(0.8 * random.normal())), () => group),
  ).flat();
  const ofGroups = (make) => {
    const values = times(groups, make);
    return groupOf.map((group) => values[group]);
  };
  const real = ofGroups(random.normal);
  const leaning = ofGroups(() => 1.5 * random.normal());
  const draws = fixed ? ofGroups(random.uniform) : groupOf.map(random.uniform);
  const strength = groups < 100 ? 4 : 1.5;
  const y = real.map((value, row) =>
    Number(draws[row] < 1 / (1 + Math.exp(-strength * value - leaning[row]))),
  );
  const data = {
    real,
    within: y.map((code) => 0.6 * code + random.normal()),
    ...named('noiseFraction', noiseEach, () => ofGroups(random.normal)),
    ...named('noiseWhole', noiseEach, (i) => ofGroups(() => random.below(10 ** (i + 1)))),
    ...named('noiseLabel', noiseEach, (i) => ofGroups(() => labels[random.below(2 * 3 ** i)])),
  };
  return { data, y, id: groupOf.map((group) => `C${group}`) };
}

/** The ways in which the groups can come to be known. */
export const groupModes = {
  given: ({ data, y, id }) => rankFeatures(data, { target: y, groups: id }),
  'an ID column': ({ data, y, id }) => rankFeatures({ ...data, id }, { target: y }),
  'no ID': ({ data, y }) => rankFeatures(data, { target: y }),
};

/** Each makes a target in which x0 and x1, if they matter, only add up. */
export const additiveTargets = {
  noise: (random) => random.below(2),
  'noise, 5 classes': (random) => labels[random.below(5)],
  logistic: (random, a, b) => coin(random, a + b),
  'logistic, strong and rare': (random, a, b) => coin(random, 2 * (a + b) - 3),
  linear: (random, a, b) => a + b + random.normal(),
  'linear, little noise': (random, a, b) => a + 2 * b + 0.3 * random.normal(),
};

/** Whether any pair is claimed, in a table of normal columns and some labels. */
export async function claimsAPair({ target, rows, columns, correlation = 0, seed }) {
  const random = seeded(seed);
  const data = named('x', columns, (i) =>
    (i % 5 === 4 ? noiseKinds[i % 2 ? 'many labels' : 'few labels'] : noiseKinds.continuous)(
      random,
      rows,
    ),
  );
  data.x1 = data.x1.map(
    (value, row) => correlation * data.x0[row] + Math.sqrt(1 - correlation ** 2) * value,
  );
  const y = times(rows, (row) => additiveTargets[target](random, data.x0[row], data.x1[row]));
  const { pairs } = await findInteractions(data, { target: y, top: 1 });
  return !isWeak(pairs[0]);
}

/** Whether an XOR of two columns' medians comes first, with a tenth of the target flipped. */
export async function findsPlantedXor(columns, seed) {
  const random = seeded(seed);
  const isMeasured = (values) =>
    values instanceof Float64Array && !values.some(Number.isNaN) && new Set(values).size >= 10;
  const isHigh = (values) => {
    const median = values.toSorted()[values.length >> 1];
    return Array.from(values, (value) => value > median);
  };
  const splitsEvenly = (values) => shareOf(isHigh(values), Boolean) > 0.25;
  const pair = random
    .shuffled(
      Object.keys(columns).filter(
        (name) => isMeasured(columns[name]) && splitsEvenly(columns[name]),
      ),
    )
    .slice(0, 2);
  if (pair.length < 2) return undefined;
  const [a, b] = pair.map((name) => isHigh(columns[name]));
  const target = a.map((high, row) => (high !== b[row]) !== random.uniform() < 0.1);
  const { pairs } = await findInteractions(columns, { target, top: 1 });
  return pair.every((name) => pairs[0].attributes.includes(name));
}
