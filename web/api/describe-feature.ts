import { Analysis, type Summary } from '../analysis/analysis.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import type { FeatureFacts } from '../analysis/ranking.js';
import { intervalLabels, showValue } from '../analysis/intervals.js';
import { evidenceChecks, type EvidenceOptions } from '../analysis/options.js';
import { natsPer } from '../analysis/units.js';
import { aString, checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import type { Data } from '../input/types.js';

export interface DescribeOptions extends Omit<EvidenceOptions, 'features' | 'exclude' | 'formula'> {
  /** The column to describe. */
  feature: string;
  /** The most bars in the histogram: 30 by default. */
  histogramBins?: number;
  /** The most labels to list one by one: 100 by default. */
  maxLevels?: number;
}

const { features: _features, exclude: _exclude, formula: _formula, ...shared } = evidenceChecks;
const checks: Checks<DescribeOptions> = {
  ...shared,
  feature: aString,
  histogramBins: wholeNumber(1),
  maxLevels: wholeNumber(1),
};

export interface FeatureDescription extends FeatureFacts, Summary {
  attribute: string;
  /** H(X), H(Y), H(X,Y) and H(Y|X). infoGain is `target - conditional`. */
  entropies: { feature: number; target: number; joint: number; conditional: number };
  /**
   * The rows of each of `target.classes` in each level. Numbers are in rising order and labels are
   * largest first. Missing values come last, with the label `null`.
   */
  bins: { label: string | null; counts: number[] }[];
  /** The levels past `maxLevels`, together. */
  otherLevels?: { levels: number; counts: number[] };
  /** For finite numbers or dates: `counts[bar][class]` between `edges[bar]` and the next edge. */
  histogram?: { edges: number[]; counts: number[][] };
}

const weekdays = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const months =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** The label of a level that the engine gives as a number. */
function showLevel(value: number, { kind, readAs }: FeatureFacts): string {
  if (readAs === 'presence') return 'present';
  if (readAs === 'weekday' || readAs === 'month')
    return (readAs === 'month' ? months : weekdays)[value - 1] as string;
  return showValue(value, readAs ? 'numeric' : kind);
}

/** What a plot of one column needs: its scores and cuts, its bins' classes, and a histogram. */
export async function describeFeature(
  data: Data,
  options: DescribeOptions,
): Promise<FeatureDescription> {
  const checked = checkOptions(options, checks);
  const { feature, binning = 'auto', unit, histogramBins = 30, maxLevels = 100 } = checked;
  aString(feature, 'feature');
  return Analysis.run(data, { ...checked, features: [feature] }, async (analysis) => {
    const { call, dataset, attributes } = analysis;
    await testFeatures(analysis, 'scores', binning);
    const columns = await dataset.load(analysis.features);
    const described = call.send('describeColumn', {
      columns,
      options: { binning: { method: binning }, histogramBins, maxLevels },
    });
    const identifiers = call.send('listIdentifiers');
    const fields = await call.ask('describeFeatures');
    const { levels, counts, missingCounts, otherLevels, histogram } = described.value;

    const { importance, rank, ...facts } = entryMaker(fields, attributes, checked)(0, 0, 1);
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
        })),
        ...(missingCounts ? [{ label: null, counts: [...missingCounts] }] : []),
      ],
      ...(otherLevels && {
        otherLevels: { levels: otherLevels.levels, counts: [...otherLevels.counts] },
      }),
      ...(histogram && {
        histogram: {
          edges: [...histogram.edges],
          counts: Array.from(histogram.counts, (bar) => [...bar]),
        },
      }),
      ...summary,
    };
  });
}
