// What the side panel shows of the open column.

import { computed } from '@preact/signals';
import {
  describeFeature,
  type DescribeOptions,
  type FeatureDescription,
  type FeatureFacts,
  type RankedFeature,
  type RunOptions,
  type Unit,
} from 'infogain';
import { barsFor, type Bars } from './bars.js';
import { Job, waiting } from './job.js';
import { current } from './list.js';
import { inferredGroups, wholeRanking, type Ranked } from './ranking.js';
import { sampleRows } from './rows.js';
import type { Question } from './settings.js';
import { unfolded } from './view.js';

/** Whether a column's levels have no order of their own. */
export const hasLabels = ({ kind, readAs }: FeatureFacts): boolean =>
  kind === 'categorical' || readAs === 'codes';

const labelsAtFirst = 12;
const mostLevels = 10_000;

export interface Description extends FeatureDescription {
  unit: Unit;
}

/** The options that describe a column as the ranking saw it, less the roles. */
export function describingOptions(
  whole: Ranked,
  feature: RankedFeature,
  isFolded = true,
): Omit<DescribeOptions, 'target'> {
  return {
    feature: feature.attribute,
    ...(whole.groups
      ? inferredGroups(whole, (name) => name === feature.attribute)
      : { groups: false }),
    positive: whole.positive,
    binning: whole.binning,
    unit: whole.unit,
    maxLevels: hasLabels(feature) && isFolded ? labelsAtFirst : mostLevels,
  };
}

/** The rows of each class in each bar, and then of those with no value. */
export interface Histogram extends Bars {
  counts: number[][];
  missing: number[] | undefined;
  /** Whether the edges were chosen on all the rows, and not on a sample. */
  isWhole: boolean;
}

const sampleSize = 2000;

async function histogramOf(
  { table, roles }: Question,
  { attribute: feature, kind, readAs }: RankedFeature,
  run: RunOptions,
): Promise<Histogram | undefined> {
  if (kind === 'categorical' || readAs) return undefined;
  const [values = []] = (await sampleRows(table, [feature], sampleSize, run)).values();
  const bars = barsFor(
    [...values].map((value) => Number(value ?? NaN)),
    kind === 'date',
  );
  if (!bars) return undefined;
  const options = { ...roles, groups: false as const, feature, cuts: bars.edges };
  const { bins } = await describeFeature(table, { ...options, ...run });
  return {
    ...bars,
    counts: bins.filter(({ label }) => label !== null).map(({ counts }) => counts),
    missing: bins.find(({ label }) => label === null)?.counts,
    isWhole: table.rows <= sampleSize,
  };
}

const currentName = computed(() => current.value?.attribute);

export const details = new Job<{ column: Description; histogram?: Histogram }>((asked) => {
  if (wholeRanking.status === 'pending') return waiting;
  const whole = wholeRanking.value;
  const entry = whole?.features.find(({ attribute }) => attribute === currentName.value);
  if (!whole || !entry) return undefined;
  const options = describingOptions(whole, entry, unfolded.value !== entry.attribute);
  return async (run) => {
    const [described, histogram] = await Promise.all([
      describeFeature(asked.table, { ...asked.roles, ...options, ...run }),
      histogramOf(asked, entry, { signal: run.signal }),
    ]);
    // Alone, a column has another q-value and other flags than among all.
    const { qValue, flags } = entry;
    const column: Description = { ...described, qValue, flags, unit: whole.unit };
    return { column, histogram };
  };
});
