import { Analysis, type Summary } from '../analysis/analysis.js';
import { effectChecks, effectOf, type Effect, type EffectOptions } from '../analysis/effects.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testOneFeature } from '../analysis/evidence.js';
import { cutList, refuseToCutLabels, tidyCuts, type Cuts } from '../analysis/given-cuts.js';
import type { FeatureFacts } from '../analysis/ranking.js';
import { intervalLabels } from '../analysis/intervals.js';
import { showLevel } from '../analysis/readings.js';
import { natsPer } from '../analysis/units.js';
import { aString, checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import { InfogainError, refuseOptions } from '../common/errors.js';
import type { Data } from '../input/types.js';

/** `features` and `exclude` choose the columns from which groups of rows are inferred. */
export interface DescribeOptions extends Omit<EffectOptions, 'formula'> {
  /** The column to describe. */
  feature: string;
  /** The most bars in the histogram: 30 by default. */
  histogramBins?: number;
  /** The most labels to list one by one: 100 by default. Those with a signal are kept first. */
  maxLevels?: number;
  /** Your own cuts, in place of those of `binning`. Every interval is listed, even an empty one. */
  cuts?: Cuts;
}

const { formula: _formula, ...shared } = effectChecks;
const checks: Checks<DescribeOptions> = {
  ...shared,
  feature: aString,
  histogramBins: wholeNumber(1),
  maxLevels: wholeNumber(1),
  cuts: cutList,
};

export interface FeatureDescription extends FeatureFacts, Summary {
  attribute: string;
  /** H(X), H(Y), H(X,Y) and H(Y|X). infoGain is `target - conditional`. */
  entropies: { feature: number; target: number; joint: number; conditional: number };
  /**
   * The rows of each of `target.classes` in each level. Numbers are in rising order and labels are
   * largest first. Missing values come last, with the label `null`.
   */
  bins: ({ label: string | null; counts: number[] } & Effect)[];
  /** The levels past `maxLevels`, together. */
  otherLevels?: { levels: number; counts: number[] } & Effect;
  /** In all the rows, unless the target is several classes with no order and no `positive`. */
  overall?: Effect;
  /** For finite numbers or dates: `counts[bar][class]` between `edges[bar]` and the next edge. */
  histogram?: { edges: number[]; counts: number[][] };
}

/** What a plot of one column needs: its scores and cuts, its bins' classes, and a histogram. */
export async function describeFeature(
  data: Data,
  options: DescribeOptions,
): Promise<FeatureDescription> {
  const checked = checkOptions(options, checks);
  const { feature, binning = 'auto', unit, histogramBins = 30, maxLevels = 100 } = checked;
  aString(feature, 'feature');
  const cuts = checked.cuts && tidyCuts(checked.cuts);
  if (cuts && binning === 'none') refuseOptions("Give `cuts` or `binning: 'none'`, not both.");
  const describe = async (analysis: Analysis): Promise<FeatureDescription> => {
    await testOneFeature(analysis, analysis.given[0] as number, { method: binning, cuts });
    const { call, dataset, attributes } = analysis;
    const columns = await dataset.load(analysis.features);
    await call.flush();
    const positive = analysis.settlePositive();
    const described = call.send('describeColumn', {
      columns,
      options: {
        binning: { method: binning, cuts },
        histogramBins,
        maxLevels,
        positive: positive?.place,
      },
    });
    const identifiers = call.send('listIdentifiers');
    const fields = await call.ask('describeFeatures');
    const { levels, counts, missingCounts, otherLevels, histogram, effects } = described.value;
    const effectAt = (place: number): Effect => effectOf(effects[place], positive);

    const { importance, rank, ...facts } = entryMaker(
      fields,
      attributes,
      checked,
      positive,
    )(0, 0, 1);
    if (cuts && facts.kind === 'categorical') refuseToCutLabels(feature);
    const summary = analysis.summary(unit, identifierWarnings(identifiers.value, attributes));
    const entropy = (fields.scores.entropy?.[0] as number) / natsPer(unit);
    const joint = (fields.scores.jointEntropy?.[0] as number) / natsPer(unit);
    const labels = Array.isArray(levels)
      ? levels
      : 'cuts' in levels
        ? intervalLabels(levels, facts.kind)
        : Array.from(levels, (value) => showLevel(value, facts));
    return {
      ...facts,
      entropies: {
        feature: entropy,
        target: summary.target.entropy,
        joint,
        conditional: Math.max(0, joint - entropy),
      },
      bins: [
        ...counts.map((classes, level) => ({
          label: labels[level] as string,
          counts: [...classes],
          ...effectAt(level),
        })),
        ...(missingCounts
          ? [{ label: null, counts: [...missingCounts], ...effectAt(counts.length) }]
          : []),
      ],
      ...(otherLevels && {
        otherLevels: {
          levels: otherLevels.levels,
          counts: [...otherLevels.counts],
          ...effectAt(counts.length + 1),
        },
      }),
      ...(effects.length > 0 && { overall: effectAt(counts.length + 2) }),
      ...(histogram && {
        histogram: {
          edges: [...histogram.edges],
          counts: Array.from(histogram.counts, (bar) => [...bar]),
        },
      }),
      ...summary,
    };
  };
  return Analysis.run(data, checked, describe).catch((error: unknown) => {
    // Another column that cannot be read, such as one of objects, is no reason to fail.
    const column = error instanceof InfogainError && error.code === 'invalid-data' && error.column;
    if (!column || column === feature) throw error;
    return Analysis.run(data, { ...checked, features: [] }, describe);
  });
}
