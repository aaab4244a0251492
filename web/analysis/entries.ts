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

/** Gives the function that makes a feature's entry, by its place among `attributes`. */
export function entryMaker(
  engine: EngineFeatures,
  attributes: readonly string[],
  options: { unit?: Unit | undefined; binning?: string | undefined },
): (index: number, importance: number, rank: number) => RankedFeature {
  const nats = natsPer(options.unit);
  const score = (index: number, place: number): number =>
    engine.scores[index * scoresAFeature + place] as number;
  const fact = (index: number, place: number): number =>
    engine.facts[index * factsAFeature + place] as number;
  return (index, importance, rank) => {
    const entry: RankedFeature = {
      attribute: attributes[index] as string,
      importance,
      rank,
      kind: kindOf(fact(index, 0)),
      infoGain: score(index, 0) / nats,
      gainRatio: score(index, 1),
      symUncert: score(index, 2),
      chanceGain: score(index, 3) / nats,
      adjustedGain: score(index, 4) / nats,
      adjustedUncert: score(index, 5),
      missingGain: score(index, 6) / nats,
      cramersV: score(index, 7),
      levels: fact(index, 1),
      missing: fact(index, 2),
      flags: flagsOf(fact(index, 3)),
    };
    if (entry.kind !== 'categorical' && options.binning !== 'none') {
      const first = index === 0 ? 0 : fact(index - 1, 5);
      const cuts = (entry.cuts = new Array<number>(fact(index, 5) - first));
      for (let i = 0; i < cuts.length; i++) cuts[i] = engine.cuts[first + i] as number;
    }
    if (fact(index, 4) >= 0) entry.duplicateOf = attributes[fact(index, 4)];
    return entry;
  };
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
