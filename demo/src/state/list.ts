// The rows of the ranking as they are sorted and searched, and the one that is open.

import { batch, computed } from '@preact/signals';
import type { RankedFeature } from 'infogain';
import { isFinding, ranked, stability, wholeRanking } from './ranking.js';
import { exclude, excluded, score } from './settings.js';
import {
  byRank,
  opened,
  search,
  showsAllScores,
  showsStability,
  wantedOrder,
  type Order,
} from './view.js';

export const order = computed((): Order => {
  const { by } = wantedOrder.value;
  const isShown =
    by === 'stability'
      ? showsStability.value
      : showsAllScores.value || ['rank', 'attribute', 'qValue', score.value].includes(by);
  return isShown ? wantedOrder.value : byRank;
});

/** So that `x2` comes before `X10`. A collator takes too long over 20,000 names. */
const nameKey = (name: string): string =>
  name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(10, '0'));

/** Each column's place in the order of names. It outlasts a change of what is excluded. */
const alphabetical = computed(() => {
  const keyed = wholeRanking.shown?.features.map(({ attribute }) => ({
    attribute,
    key: nameKey(attribute),
  }));
  keyed?.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const places = new Map<string, number>();
  keyed?.forEach(({ attribute }, place) => places.set(attribute, place));
  return places;
});

function keyOf(by: Order['by']): (feature: RankedFeature) => number {
  if (by === 'attribute') {
    const places = alphabetical.value;
    return ({ attribute }) => places.get(attribute) ?? 0;
  }
  if (by !== 'stability') return (feature) => feature[by];
  const entries = stability.value;
  return ({ attribute }) => entries?.get(attribute)?.importance ?? 0;
}

const sorted = computed((): readonly RankedFeature[] => {
  const { by, falling } = order.value;
  const features = ranked.value?.features ?? [];
  if (by === 'rank') return falling ? features.toReversed() : features;
  const key = keyOf(by);
  const sign = falling ? -1 : 1;
  return features
    .map((feature) => ({ feature, key: key(feature) }))
    .sort((a, b) => sign * (a.key - b.key))
    .map(({ feature }) => feature);
});

/** A search finds a part of a name, or a flag by its whole name. */
export const listed = computed(() => {
  const sought = search.value.trim().toLowerCase();
  if (!sought) return sorted.value;
  return sorted.value.filter(
    ({ attribute, flags }) =>
      attribute.toLowerCase().includes(sought) || flags.some((flag) => flag === sought),
  );
});

/** How many rows stand above the line under the findings, if the order puts them all first. */
export const findingsEnd = computed((): number | undefined => {
  const end = listed.value.findIndex((feature) => !isFinding(feature));
  return end >= 0 && listed.value.findLastIndex(isFinding) < end ? end : undefined;
});

/** The entry whose details are shown. There is none while the open column is an excluded one. */
export const current = computed((): RankedFeature | undefined => {
  const name = opened.value;
  if (name === undefined) return listed.value[0];
  if (excluded.value.has(name)) return undefined;
  return listed.value.find(({ attribute }) => attribute === name) ?? listed.value[0];
});

/** If it is the open one, the row that moves into its place is opened. After the last, none is. */
export function excludeRow(feature: RankedFeature): void {
  const next = listed.value[listed.value.indexOf(feature) + 1] ?? feature;
  batch(() => {
    if (feature === current.value) opened.value = next.attribute;
    exclude([feature.attribute]);
  });
}
