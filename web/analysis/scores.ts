import { natsPer, type Unit } from './units.js';

/** How much a binned feature X says about the target Y. */
export interface Scores {
  /** H(X) + H(Y) - H(X,Y): how much knowing X lowers the entropy of Y. */
  infoGain: number;
  /** infoGain / H(X) */
  gainRatio: number;
  /** 2 infoGain / (H(X) + H(Y)) */
  symUncert: number;
  /** The infoGain that these bins would have on average if Y were shuffled. */
  chanceGain: number;
  /** infoGain less chanceGain, and at least 0. It is 0 for an identifier. */
  adjustedGain: number;
  /** adjustedGain on a scale from 0 to 1. */
  adjustedUncert: number;
  /** The infoGain of whether X is missing. */
  missingGain: number;
  /** Cramér's V, from 0 to 1. */
  cramersV: number;
  /** adjustedGain / H(Y): the share of the doubt about Y that X removes, from 0 to 1. */
  share: number;
  /**
   * How often a column unrelated to the target would look this strong. It allows for the choice of
   * cuts, reading and test, and for groups of rows.
   */
  pValue: number;
}

interface Description {
  /** Information is given in the caller's `unit`. */
  unit: 'information' | 'none';
  better: 'higher' | 'lower';
  /** Whether `associationMatrix` gives it for two features. */
  pairs: boolean;
}

const descriptions = {
  infoGain: { unit: 'information', better: 'higher', pairs: true },
  gainRatio: { unit: 'none', better: 'higher', pairs: true },
  symUncert: { unit: 'none', better: 'higher', pairs: true },
  chanceGain: { unit: 'information', better: 'lower', pairs: false },
  adjustedGain: { unit: 'information', better: 'higher', pairs: true },
  adjustedUncert: { unit: 'none', better: 'higher', pairs: true },
  missingGain: { unit: 'information', better: 'higher', pairs: true },
  cramersV: { unit: 'none', better: 'higher', pairs: true },
  share: { unit: 'none', better: 'higher', pairs: false },
  pValue: { unit: 'none', better: 'lower', pairs: false },
} as const satisfies Record<keyof Scores, Description>;

type ScoresWith<Trait> = {
  [Name in keyof Scores]: (typeof descriptions)[Name] extends Trait ? Name : never;
}[keyof Scores];

/** A score to rank by. Importance falls with rank, so it is one for which higher is better. */
export type Score = ScoresWith<{ better: 'higher' }>;
/** A score of one column about another. */
export type PairScore = ScoresWith<{ pairs: true }>;

export const scoreNames = Object.keys(descriptions) as (keyof Scores)[];
export const rankingScores = scoreNames.filter((name) => descriptions[name].better === 'higher');
export const pairScores = scoreNames.filter((name) => descriptions[name].pairs);

/** What to divide the engine's value of a score by. */
export const divisorOf = (score: keyof Scores, unit: Unit | undefined): number =>
  descriptions[score].unit === 'information' ? natsPer(unit) : 1;
