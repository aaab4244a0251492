// From the engine's arrays to the entries of a ranking.

import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { kindOf } from '../input/types.js';
import type { FeatureFields } from '../runtime/operations.js';
import { directionNames, type PositiveClass } from './effects.js';
import type { Flag, RankedFeature } from './ranking.js';
import { readings as allReadings } from './readings.js';
import { divisorOf, scoreNames, type Scores } from './scores.js';
import type { Unit } from './units.js';

const readingNames = [undefined, ...allReadings];

/** Gives the function that makes a feature's entry, by its place among `attributes`. */
export function entryMaker(
  fields: FeatureFields,
  attributes: readonly string[],
  { unit, binning }: { unit?: Unit | undefined; binning?: string | undefined },
  positive: PositiveClass | undefined,
): (index: number, importance: number, rank: number) => RankedFeature {
  const {
    qValues,
    kinds,
    readings,
    levels,
    missing,
    flags,
    flagNames,
    duplicateOf,
    cuts,
    cutEnds,
  } = fields;
  const scores = fields.scores as Record<keyof Scores, Float64Array>;
  for (const name of scoreNames) {
    const divisor = divisorOf(name, unit);
    if (divisor !== 1) scores[name] = scores[name].map((value) => value / divisor);
  }
  const directions = directionNames(positive);
  const flagLists: Flag[][] = [];
  const flagsOf = (bits: number): Flag[] =>
    (flagLists[bits] ??= (flagNames as Flag[]).filter((_, bit) => (bits >> bit) & 1)).slice();

  return (index, importance, rank) => {
    // A literal, for a loop over the names takes several times as long on a wide table.
    const entry: RankedFeature = {
      attribute: attributes[index] as string,
      importance,
      rank,
      kind: kindOf(kinds[index]),
      infoGain: scores.infoGain[index] as number,
      gainRatio: scores.gainRatio[index] as number,
      symUncert: scores.symUncert[index] as number,
      chanceGain: scores.chanceGain[index] as number,
      adjustedGain: scores.adjustedGain[index] as number,
      adjustedUncert: scores.adjustedUncert[index] as number,
      missingGain: scores.missingGain[index] as number,
      cramersV: scores.cramersV[index] as number,
      share: scores.share[index] as number,
      pValue: scores.pValue[index] as number,
      qValue: qValues[index] as number,
      levels: levels[index] as number,
      missing: missing[index] as number,
      flags: flagsOf(flags[index] as number),
    };
    const reading = readingNames[readings[index] as number];
    if (reading) {
      entry.readAs = reading;
    } else if (binning !== 'none' && entry.kind !== 'categorical') {
      const first = index === 0 ? 0 : (cutEnds[index - 1] as number);
      const own = (entry.cuts = new Array<number>((cutEnds[index] as number) - first));
      for (let i = 0; i < own.length; i++) own[i] = cuts[first + i] as number;
    }
    const direction = directions[fields.directions[index] as number];
    if (direction) entry.direction = direction;
    const original = duplicateOf[index] as number;
    if (original >= 0) entry.duplicateOf = attributes[original];
    return entry;
  };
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
