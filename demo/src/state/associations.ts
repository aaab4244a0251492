import { computed, signal } from '@preact/signals';
import { associationMatrix, type RankedFeature, type PairScore } from 'infogain';
import { Job } from './job.js';
import { ranked, wholeRanking } from './ranking.js';
import { rest } from './rest.js';
import { pinned } from './view.js';

/** The symmetric scores that run from 0 to 1, as a heat map needs. */
export const associationScores: readonly PairScore[] = ['adjustedUncert', 'symUncert', 'cramersV'];

export const associationScore = signal<PairScore>('adjustedUncert');
export const associationCount = signal(12);

const features = computed(() => wholeRanking.value && ranked.value?.features);

const namesOf = (entries: readonly RankedFeature[]): string[] =>
  entries.map(({ attribute }) => attribute);

/** The columns of the heat map. */
export const mapped = computed(() =>
  namesOf(
    features.value?.filter(
      ({ attribute, rank }) => rank <= associationCount.value || pinned.value.includes(attribute),
    ) ?? [],
  ),
);

export const associations = new Job(({ table, roles: { types } }) => {
  const options = { features: mapped.value, score: associationScore.value, types };
  if (options.features.length === 0) return undefined;
  return async (run) => ({
    score: options.score,
    ...(await associationMatrix(table, { ...options, ...run })),
  });
});

export type Associations = NonNullable<typeof associations.value>;

export interface ClosePair {
  attributes: [string, string];
  value: number;
}

const mostPairs = 40;
const leastValue = 0.005;

/** How many columns can be compared in about a second: from 40 in a tall table to 300. */
const reachOf = (rows: number): number =>
  Math.floor(Math.min(300, Math.max(40, Math.sqrt(2e9 / rows))));

/** The closest pairs from far down the ranking, and the copies from all of it. */
export const closest = new Job(({ table, roles: { types } }) => {
  const all = features.value;
  if (!all?.length) return undefined;
  const reach = Math.min(reachOf(table.rows), all.length);
  const options = { features: namesOf(all.slice(0, reach)), score: associationScore.value, types };
  return async (run) => {
    const { attributes, values } = await associationMatrix(table, { ...options, ...run });
    const pairs: ClosePair[] = [];
    for (const [j, second] of attributes.entries()) {
      values[j]?.slice(0, j).forEach((value, i) => {
        if (value >= leastValue) pairs.push({ attributes: [attributes[i] ?? '', second], value });
      });
      if (j % 20 > 0 && j < attributes.length - 1) continue;
      pairs.sort((a, b) => b.value - a.value).splice(mostPairs);
      await rest(run.signal);
    }
    const copies = all
      .filter(({ duplicateOf }) => duplicateOf !== undefined)
      .map(({ attribute, duplicateOf = '' }): [string, string] => [duplicateOf, attribute]);
    return { reach, copies, pairs };
  };
});

export type Closest = NonNullable<typeof closest.value>;
