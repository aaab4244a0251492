// From the engine's arrays to the entries of a ranking.

import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { kindOf } from '../input/types.js';
import type { Flag, RankedFeature } from './ranking.js';
import { natsPer, type Unit } from './units.js';

/** In the order of their bits in cpp/rank/flags.hpp. */
const flags: readonly Flag[] = [
  'constant',
  'no-cut',
  'weak',
  'identifier',
  'leak',
  'duplicate',
  'missingness',
];

const flagLists: Flag[][] = [];

const flagsOf = (bits: number): Flag[] =>
  (flagLists[bits] ??= flags.filter((_, bit) => (bits >> bit) & 1)).slice();

/** See `describeFeatures` in cpp/bindings/features.cpp. */
export interface EngineFeatures {
  /** For each feature, `namedScores` of cpp/info/scores.hpp. */
  scores: Float64Array;
  /** For each feature: kind, levels, missing, flags, duplicateOf, and where its cuts end. */
  facts: Int32Array;
  cuts: Float64Array;
}

const scoresAFeature = 10;
const factsAFeature = 6;

// No closure and few calls, for it runs once a column and mostly before the optimizer has.
function entryOf(
  { scores, facts, cuts }: EngineFeatures,
  attributes: readonly string[],
  nats: number,
  hasCuts: boolean,
  index: number,
  importance: number,
  rank: number,
): RankedFeature {
  const score = index * scoresAFeature;
  const fact = index * factsAFeature;
  const entry: RankedFeature = {
    attribute: attributes[index] as string,
    importance,
    rank,
    kind: kindOf(facts[fact]),
    infoGain: (scores[score] as number) / nats,
    gainRatio: scores[score + 1] as number,
    symUncert: scores[score + 2] as number,
    chanceGain: (scores[score + 3] as number) / nats,
    adjustedGain: (scores[score + 4] as number) / nats,
    adjustedUncert: scores[score + 5] as number,
    missingGain: (scores[score + 6] as number) / nats,
    cramersV: scores[score + 7] as number,
    levels: facts[fact + 1] as number,
    missing: facts[fact + 2] as number,
    flags: flagsOf(facts[fact + 3] as number),
  };
  if (hasCuts && entry.kind !== 'categorical') {
    const first = index === 0 ? 0 : (facts[fact - 1] as number);
    const own = (entry.cuts = new Array<number>((facts[fact + 5] as number) - first));
    for (let i = 0; i < own.length; i++) own[i] = cuts[first + i] as number;
  }
  const original = facts[fact + 4] as number;
  if (original >= 0) entry.duplicateOf = attributes[original];
  return entry;
}

/** Gives the function that makes a feature's entry, by its place among `attributes`. */
export function entryMaker(
  engine: EngineFeatures,
  attributes: readonly string[],
  options: { unit?: Unit | undefined; binning?: string | undefined },
): (index: number, importance: number, rank: number) => RankedFeature {
  const [nats, hasCuts] = [natsPer(options.unit), options.binning !== 'none'];
  return (index, importance, rank) =>
    entryOf(engine, attributes, nats, hasCuts, index, importance, rank);
}

/** The places of the features that are flagged as identifiers. */
export function identifiersAmong({ facts }: EngineFeatures): number[] {
  const bit = 1 << flags.indexOf('identifier');
  const places: number[] = [];
  for (let place = 0; place * factsAFeature < facts.length; place++) {
    if ((facts[place * factsAFeature + 3] as number) & bit) places.push(place);
  }
  return places;
}

/** A warning for each identifier, by its place among `attributes`. */
export const identifierWarnings = (
  places: ArrayLike<number>,
  attributes: readonly string[],
): Warning[] =>
  Array.from(places, (place) => {
    const column = attributes[place] as string;
    const message = `Column ${quote(column)} looks like an identifier, so its adjusted gain is 0. If it is a real feature, name its kind in \`types\`.`;
    return { code: 'identifier', message, column };
  });
