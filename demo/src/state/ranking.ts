import { computed } from '@preact/signals';
import {
  describeFeature,
  rankFeatures,
  rankStability,
  type RankedFeature,
  type Ranking,
  type Score,
  type Unit,
} from 'infogain';
import { Job } from './job.js';
import { binning, excluded, score, target, unit } from './settings.js';
import { opened, order, search, showsStability, type Order } from './view.js';

/** A ranking, with the settings that it was made with. */
export interface Ranked extends Ranking<RankedFeature> {
  score: Score;
  unit: Unit;
}

export const ranking = new Job<Ranked>(({ table, roles }) => {
  const settings = { score: score.value, unit: unit.value };
  const options = { ...roles, ...settings, binning: binning.value };
  return async (run) => ({ ...settings, ...(await rankFeatures(table, { ...options, ...run })) });
});

export const stableTop = 10;

export const stability = new Job(({ table, roles }) => {
  if (!showsStability.value) return undefined;
  const options = { ...roles, score: score.value, binning: binning.value, k: stableTop };
  return async (run) => {
    const { features } = await rankStability(table, { ...options, ...run });
    return new Map(features.map((entry) => [entry.attribute, entry]));
  };
});

const names = new Intl.Collator('en', { numeric: true });

function comparison(by: Order['by']): (a: RankedFeature, b: RankedFeature) => number {
  if (by === 'attribute') return (a, b) => names.compare(a.attribute, b.attribute);
  if (by !== 'stability') return (a, b) => a[by] - b[by];
  const entries = stability.value;
  const share = ({ attribute }: RankedFeature): number => entries?.get(attribute)?.importance ?? 0;
  return (a, b) => share(a) - share(b);
}

const sorted = computed(() => {
  const compare = comparison(order.value.by);
  const sign = order.value.falling ? -1 : 1;
  return ranking.shown?.features.toSorted((a, b) => sign * compare(a, b)) ?? [];
});

/** The rows of the list. A search finds a part of a name, or a flag by its whole name. */
export const listed = computed(() => {
  const sought = search.value.trim().toLowerCase();
  if (!sought) return sorted.value;
  return sorted.value.filter(
    ({ attribute, flags }) =>
      attribute.toLowerCase().includes(sought) || flags.some((flag) => flag === sought),
  );
});

/** The entry whose details are shown. */
export const current = computed((): RankedFeature | undefined => {
  const name = opened.value;
  return (name && listed.value.find(({ attribute }) => attribute === name)) || listed.value[0];
});

const currentName = computed(() => {
  const name = current.value?.attribute;
  return name === undefined || name === target.value || excluded.value.has(name) ? undefined : name;
});

const mostLevelsShown = 12;

export const description = new Job(({ table, roles: { features, ...roles } }) => {
  const feature = currentName.value;
  if (feature === undefined) return undefined;
  const options = { ...roles, feature, binning: binning.value, unit: unit.value };
  return async (run) => ({
    unit: options.unit,
    ...(await describeFeature(table, { ...options, maxLevels: mostLevelsShown, ...run })),
  });
});

export type Description = NonNullable<typeof description.value>;
