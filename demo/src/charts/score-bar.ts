import type { RankedFeature, Score } from 'infogain';
import { isFinding } from '../state/ranking.js';

/** What the hatching beside a score's bar stands for, if that score has any. */
export const chanceKeys: Partial<Record<Score, string>> = {
  adjustedGain: 'Chance, taken off',
  infoGain: 'Chance level',
  gainRatio: 'Chance level',
  symUncert: 'Chance level',
};

/** The stretch of a column's bar that chance accounts for, on the scale of the score. */
export function chanceSpan(feature: RankedFeature, score: Score): [number, number] | undefined {
  const { [score]: importance, chanceGain, infoGain } = feature;
  if (!chanceKeys[score] || chanceGain === 0) return undefined;
  if (score === 'adjustedGain') return [importance, importance + chanceGain];
  if (score === 'infoGain') return [0, chanceGain];
  return infoGain > 0 ? [0, (importance * chanceGain) / infoGain] : undefined;
}

/** The length of a column's bar. What could be noise has no share to show. */
export const barOf = (feature: RankedFeature, score: Score): number =>
  score === 'share' && !isFinding(feature) ? 0 : feature[score];

/** The value of a bar of full length: the best column's, with its chance. */
export function fullScale([best]: readonly RankedFeature[], score: Score): number {
  return (best && Math.max(barOf(best, score), chanceSpan(best, score)?.[1] ?? 0)) || 1;
}
