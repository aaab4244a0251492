import {
  cutAttrs,
  informationGain,
  loadTable,
  rankFeatures,
  rankStability,
  selectFeatures,
} from 'infogain';
import { seeded, times } from '../support/random.js';
import {
  calibration,
  isWeak,
  named,
  noiseKinds,
  numbers,
  plantedTable,
  shareOf,
  targetKinds,
} from '../support/simulations.js';
import { toSparse } from '../support/sparse.js';
import { attributesOf, byAttribute, failureOf, irisRows } from '../support/tables.js';

describe.each(Object.keys(noiseKinds))('noise that is %s', (kind) => {
  test.each([30, 400])(
    'has true p-values in %i rows, against every kind of target',
    async (rows) => {
      const random = seeded(rows);
      const noise = await loadTable(named('x', 500, () => noiseKinds[kind](random, rows)));
      for (const target of Object.keys(targetKinds)) {
        const { at5, at01, tablesWithFinding } = await calibration({
          noise,
          target,
          draws: 20,
          seed: 1,
        });
        expect({ target, at5: at5 <= 1.3, at01: at01 <= 2, fdr: tablesWithFinding <= 4 }).toEqual({
          target,
          at5: true,
          at01: true,
          fdr: true,
        });
        if (kind === 'continuous' && rows > 30) expect(at5).toBeGreaterThan(0.6);
      }
      noise.dispose();
    },
  );
});

test('60 x 20,000 noise has no finding, and nothing is picked', async () => {
  const random = seeded(1);
  const table = await loadTable(named('x', 20_000, () => numbers(60, random.normal)));
  const target = times(60, (row) => row % 2);
  const ranking = await rankFeatures(table, { target });
  expect(ranking.features.every(isWeak)).toBe(true);
  expect(cutAttrs(ranking, { fdr: 0.05 })).toEqual([]);
  for (const method of ['mrmr', 'cfs']) {
    expect(await selectFeatures(table, { target, method })).toMatchObject({
      features: [],
      warnings: [{ code: 'few-features' }],
    });
  }
  table.dispose();
});

test.each([
  ['shift', 0.75],
  ['spread', 0.67],
  ['cluster', 0.8],
])('a planted %s is found among 10,000 columns', async (effect, least) => {
  const found = [];
  for (const seed of [1, 2, 3]) {
    const { data, target } = plantedTable(effect, { planted: 50, columns: 10_000, seed });
    found.push(...cutAttrs(await rankFeatures(data, { target }), { fdr: 0.05 }));
  }
  const real = found.filter((name) => name.startsWith('real'));
  expect(real.length / 150).toBeGreaterThan(least);
  expect(real.length / found.length).toBeGreaterThan(0.9);
});

test('one odd row never makes a finding', async () => {
  const odd = (value, usual) => times(2000, (row) => (row === 7 ? value : usual(row)));
  const columns = {
    flag: odd(1, () => 0),
    amount: odd(1e9, (row) => (row % 400 === 0 ? row : 0)),
    outlier: odd(1e9, (row) => row % 89),
    label: odd('once', (row) => 'abcdefg'[row % 7]),
    gap: odd(null, (row) => row % 13),
  };
  const targets = [
    odd(1, () => 0),
    odd(1, (row) => Number(row % 200 === 3)),
    odd('once', (row) => 'pqr'[row % 3]),
    odd(1e9, (row) => (row % 17) + 0.5),
  ];
  for (const target of targets) {
    for (const [name, cells] of Object.entries(columns)) {
      const { features } = await rankFeatures({ [name]: cells }, { target });
      expect([name, isWeak(features[0])]).toEqual([name, true]);
    }
  }
});

test("a 2 x 2 table's p-value is near Fisher's, far into the tail", async () => {
  // 40 rows of 1,000 are flagged and 50 are positive. These are twice the hypergeometric tails.
  const logFactorial = (n) => times(n, (i) => Math.log(i + 1)).reduce((sum, term) => sum + term, 0);
  const logChoose = (n, k) => logFactorial(n) - logFactorial(k) - logFactorial(n - k);
  for (const both of [6, 10, 15]) {
    const exact = times(
      41 - both,
      (i) =>
        2 * Math.exp(logChoose(50, both + i) + logChoose(950, 40 - both - i) - logChoose(1000, 40)),
    ).reduce((sum, term) => sum + term);
    const flag = times(1000, (row) => Number(row < both || row >= 960 + both));
    const { features } = await rankFeatures(
      { flag },
      { target: times(1000, (row) => Number(row < 50)) },
    );
    expect(Math.log(features[0].pValue) / Math.log(exact)).toBeGreaterThan(0.85);
    expect(Math.log(features[0].pValue) / Math.log(exact)).toBeLessThan(1.02);
  }
});

describe('a table of effects from none to strong', () => {
  const random = seeded(5);
  const y = times(600, () => random.below(2));
  const data = named('x', 40, (i) =>
    y.map((code) => (i < 25 ? 0 : (code * (i - 24) ** 2) / 50) + random.normal()),
  );
  const rank = (options) => rankFeatures(data, { target: y, ...options });

  test("q-values are Benjamini and Hochberg's, and `fdr` says which are weak", async () => {
    for (const fdr of [undefined, 1e-6, 0.5]) {
      const { features, target } = await rank({ fdr });
      const sorted = features.map(({ pValue }) => pValue).sort((a, b) => a - b);
      for (const entry of features) {
        const qValue = Math.min(
          ...sorted.map((p, i) => (p >= entry.pValue ? (p * 40) / (i + 1) : 1)),
        );
        expect(entry.qValue / qValue).toBeCloseTo(1, 12);
        expect(isWeak(entry)).toBe(entry.qValue > (fdr ?? 0.05));
        expect(entry.share).toBeCloseTo(entry.adjustedGain / target.entropy, 12);
      }
    }
  });

  test('tiny p-values are neither 0 nor ties', async () => {
    const best = (await rank()).features.slice(0, 5).map(({ pValue }) => pValue);
    expect(Math.min(...best)).toBeGreaterThan(0);
    expect(Math.max(...best)).toBeLessThan(1e-50);
    expect(new Set(best).size).toBe(5);
  });

  test('findings come first by their gain, and the weak follow by p-value', async () => {
    const ranking = await rank();
    const findings = ranking.features.filter((entry) => !isWeak(entry));
    const weak = ranking.features.slice(findings.length);
    expect([findings.length > 8, weak.length > 20, weak.every(isWeak)]).toEqual([true, true, true]);
    expect(findings.map(({ importance }) => importance)).toEqual(
      findings.map(({ adjustedGain }) => adjustedGain).sort((a, b) => b - a),
    );
    expect(weak.map(({ importance, pValue }) => [importance, pValue])).toEqual(
      weak.map(({ pValue }) => [0, pValue]).sort((a, b) => a[1] - b[1]),
    );
    for (const rule of [
      { k: 3 },
      { fraction: 0.5 },
      { threshold: 0.01 },
      { biggestGap: true },
      { fdr: 0.05 },
    ]) {
      const kept = cutAttrs(ranking, rule);
      expect(kept).toEqual(attributesOf(ranking).slice(0, Math.max(1, kept.length)));
    }
    expect(cutAttrs(ranking, { fdr: 0.05 })).toHaveLength(findings.length);
  });

  test('`fdr` is refused where it is out of range or has no q-values', async () => {
    expect(await failureOf(rank({ fdr: 5 }))).toMatchObject({ code: 'invalid-option' });
    const plain = await informationGain(data, { target: y });
    expect(() => cutAttrs(plain, { fdr: 0.05 })).toThrow(/qValue/);
  });

  test('stability counts only what is a finding in a half', async () => {
    const stable = byAttribute(await rankStability(data, { target: y, k: 40, resamples: 20 }));
    expect(stable.x39.importance).toBe(1);
    expect(
      shareOf(
        times(25, (i) => stable[`x${i}`].importance),
        (share) => share > 0.3,
      ),
    ).toBeLessThan(0.1);
  });
});

test.each(Object.keys(targetKinds))(
  'p-values depend on neither binning nor form, for a target that is %s',
  async (kind) => {
    const random = seeded(6);
    const target = targetKinds[kind](random, 500);
    const columns = Object.values(noiseKinds).map((make) => make(random, 500));
    const pValues = async (data, options) =>
      Object.values(byAttribute(await rankFeatures(data, { target, ...options })))
        .map(({ attribute, pValue }) => [attribute, pValue])
        .sort();
    const data = named('x', columns.length, (i) => columns[i]);
    const expected = await pValues(data);
    for (const binning of ['mdl', 'none'])
      expect(await pValues(data, { binning })).toEqual(expected);
    const matrix = times(500, (row) => columns.slice(0, 7).map((cells) => cells[row]));
    expect(await pValues(toSparse(matrix, 'csr'))).toEqual(expected.slice(0, 7));
  },
);

describe('`exclude`', () => {
  const rank = async (options) => attributesOf(await rankFeatures(irisRows(), options));

  test('leaves columns out of all, of `features` and of a formula', async () => {
    const exclude = ['Petal.Width', 'Sepal.Width'];
    expect(await rank({ target: 'Species', exclude })).toEqual(['Petal.Length', 'Sepal.Length']);
    expect(await rank({ formula: 'Species ~ .', exclude })).toEqual([
      'Petal.Length',
      'Sepal.Length',
    ]);
    expect(
      await rank({ target: 'Species', features: ['Petal.Width', 'Sepal.Length'], exclude }),
    ).toEqual(['Sepal.Length']);
    expect((await loadTable(irisRows(), { exclude })).columns).toHaveLength(3);
  });

  test('names a column that is not there', async () => {
    expect(await failureOf(rank({ target: 'Species', exclude: ['Petal.Widht'] }))).toMatchObject({
      code: 'unknown-column',
      message: expect.stringContaining('`exclude`'),
    });
  });
});
