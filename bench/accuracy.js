// node bench/accuracy.js FOLDER: how well naive Bayes does on held-out rows with the columns that
// each method picks. FOLDER holds the tables below as NAME.csv. docs/choosing.md has the result.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { autoType, csvParse } from 'd3-dsv';
import { cutAttrs, informationGain, rankFeatures, selectFeatures } from 'infogain';
import { seeded, times } from '../tests/support/random.js';

const targets = {
  churn: 'churn',
  credit: 'Status',
  ionosphere: 'Class',
  sonar: 'Class',
  soybean: 'Class',
  spam: 'type',
  votes: 'Class',
  vowel: 'Class',
};
const methods = {
  'plain gain': informationGain,
  'adjusted gain': rankFeatures,
  mRMR: selectFeatures,
};
const k = 5;
const folds = 5;
const repeats = 4;

/** Adds 20 columns of normal numbers, and 20 of labels with from 2 to 200 levels. */
function withNoise(rows, random) {
  const levels = times(20, (i) => Math.round(2 * 100 ** (i / 19)));
  return rows.map((row) => ({
    ...row,
    ...Object.fromEntries(levels.map((_, i) => [`number ${i}`, random.normal()])),
    ...Object.fromEntries(levels.map((count, i) => [`label ${i}`, `v${random.below(count)}`])),
  }));
}

const levelOf = (value, cuts) =>
  cuts && value !== null ? cuts.filter((cut) => value > cut).length : value;

/** Naive Bayes with add-one smoothing, on the bins that the entries of a ranking describe. */
function train(rows, target, features) {
  const models = [...new Set(rows.map((row) => row[target]))].map((label) => {
    const members = rows.filter((row) => row[target] === label);
    const counts = features.map(({ attribute, cuts }) => {
      const byLevel = new Map();
      for (const row of members) {
        const level = levelOf(row[attribute], cuts);
        byLevel.set(level, (byLevel.get(level) ?? 0) + 1);
      }
      return byLevel;
    });
    return { label, size: members.length, counts };
  });
  return (row) => {
    const odds = models.map(({ size, counts }) =>
      features.reduce((product, { attribute, cuts, levels }, i) => {
        const count = counts[i].get(levelOf(row[attribute], cuts)) ?? 0;
        return (product * (count + 1)) / (size + levels);
      }, size),
    );
    return models[odds.indexOf(Math.max(...odds))].label;
  };
}

/** Each method's share of right answers. Picks, cuts and the model come from training rows alone. */
async function crossValidate(table, target, addsNoise) {
  const right = Object.values(methods).map(() => 0);
  for (let seed = 1; seed <= repeats; seed++) {
    const random = seeded(seed);
    const shuffled = random.shuffled(table);
    const rows = addsNoise ? withNoise(shuffled, random) : shuffled;
    for (let fold = 0; fold < folds; fold++) {
      const training = rows.filter((_, row) => row % folds !== fold);
      const heldOut = rows.filter((_, row) => row % folds === fold);
      const { features } = await rankFeatures(training, { target });
      for (const [place, method] of Object.values(methods).entries()) {
        const picked = cutAttrs(await method(training, { target }), { k });
        const predict = train(
          training,
          target,
          features.filter(({ attribute }) => picked.includes(attribute)),
        );
        right[place] += heldOut.filter((row) => predict(row) === row[target]).length;
      }
    }
  }
  return right.map((count) => count / repeats / table.length);
}

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error(`Name the folder that holds ${Object.keys(targets).join('.csv, ')}.csv.`);
  process.exit(1);
}

const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
const percent = (share) => (100 * share).toFixed(1);
const names = Object.keys(methods);
const header = ['table', 'rows', ...names, ...names.map((name) => `${name}, with noise`)];
print(header);
print(header.map(() => '---'));
const results = [];
for (const [name, target] of Object.entries(targets)) {
  const table = csvParse(readFileSync(join(folder, `${name}.csv`), 'utf8'), autoType);
  const shares = [
    ...(await crossValidate(table, target, false)),
    ...(await crossValidate(table, target, true)),
  ];
  results.push(shares);
  print([name, table.length.toLocaleString('en-US'), ...shares.map(percent)]);
}
const mean = (place) => results.reduce((sum, shares) => sum + shares[place], 0) / results.length;
print(['mean', '', ...results[0].map((_, place) => percent(mean(place)))]);
