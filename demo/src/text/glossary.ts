// The page's words for the library's names.

import type { Binning, Flag, Kind, RankedFeature, Score, Unit } from 'infogain';
import type { Method } from '../state/selection.js';
import type { Figure } from '../state/view.js';

export interface Term {
  name: string;
  meaning: string;
}

export const scoreTerms: Record<Figure, Term & { short: string }> = {
  share: {
    name: 'Share',
    short: 'Share',
    meaning: 'How much of the doubt about the target a column removes, beyond chance.',
  },
  qValue: {
    name: 'Q-value',
    short: 'q-value',
    meaning:
      'Of this column and all that are surer, the share that may be false. Up to 0.05 is a finding.',
  },
  pValue: {
    name: 'P-value',
    short: 'p-value',
    meaning: 'How often an unrelated column would look this strong.',
  },
  adjustedGain: {
    name: 'Adjusted gain',
    short: 'Adj. gain',
    meaning: 'What a column tells about the target, less what it would tell by chance.',
  },
  infoGain: {
    name: 'Information gain',
    short: 'Info gain',
    meaning: 'How much knowing a column lowers the entropy of the target. It favours many levels.',
  },
  chanceGain: {
    name: 'Chance gain',
    short: 'Chance',
    meaning: 'The gain that the same bins would have on average if the target were shuffled.',
  },
  gainRatio: {
    name: 'Gain ratio',
    short: 'Gain ratio',
    meaning: "Information gain as a share of the column's own entropy.",
  },
  symUncert: {
    name: 'Symmetrical uncertainty',
    short: 'Sym. unc.',
    meaning: 'Information gain as a share of the mean of the two entropies, from 0 to 1.',
  },
  adjustedUncert: {
    name: 'Adjusted uncertainty',
    short: 'Adj. unc.',
    meaning: 'Shared information beyond chance, from 0 for unrelated to 1 for interchangeable.',
  },
  cramersV: {
    name: "Cramér's V",
    short: 'Cramér V',
    meaning: 'Association by the chi-squared statistic, from 0 to 1.',
  },
  missingGain: {
    name: 'Gain from missing',
    short: 'Miss. gain',
    meaning: 'The information gain of just knowing whether the value is missing.',
  },
};

export const scoreNames = Object.keys(scoreTerms) as Figure[];
export const rankingScores = scoreNames.filter(
  (name): name is Score => name !== 'chanceGain' && !name.endsWith('Value'),
);

export const jointMethodTerms: Record<Exclude<Method, Score>, Term> = {
  forward: { name: 'Forward', meaning: 'Columns that most improve a prediction of held-out rows.' },
  mrmr: { name: 'mRMR', meaning: 'Relevant columns that repeat each other least.' },
  jmi: { name: 'JMI', meaning: 'Columns that tell the most when paired with those before them.' },
  cmim: { name: 'CMIM', meaning: 'Columns that add something to each one before them.' },
  cfs: { name: 'CFS', meaning: 'The subset that is most relevant for its redundancy.' },
  fcbf: { name: 'FCBF', meaning: 'Columns that no better column makes redundant.' },
  relief: { name: 'ReliefF', meaning: 'Columns that tell neighbouring rows apart.' },
};

export const methodTerms: Record<Method, Term> = { ...scoreTerms, ...jointMethodTerms };

export const kindNames: Record<Kind, string> = {
  numeric: 'Number',
  categorical: 'Label',
  date: 'Date',
};

export const unitChoices: readonly [Unit, string][] = [
  ['bit', 'Bits'],
  ['nat', 'Nats'],
  ['ban', 'Bans'],
];

export const binningChoices: readonly [Binning, string][] = [
  ['auto', 'Automatic'],
  ['mdl', 'MDL only'],
  ['none', 'None'],
];

export type Tone = 'danger' | 'caution' | 'quiet';

export const flagTerms: Record<Flag, { tone: Tone; explain(feature: RankedFeature): string }> = {
  groups: {
    tone: 'caution',
    explain: () => 'It names the groups that the rows come in, and says nothing about a new group.',
  },
  leak: {
    tone: 'danger',
    explain: () =>
      'It all but gives the target away. Check that it would be known before the target is.',
  },
  identifier: {
    tone: 'caution',
    explain: () => 'Nearly every row has its own value, like an ID, so it cannot predict new rows.',
  },
  duplicate: {
    tone: 'caution',
    explain: ({ duplicateOf }) => `It groups the rows exactly as ${duplicateOf} does. Keep one.`,
  },
  missingness: {
    tone: 'caution',
    explain: () => 'Most of its gain comes from whether it is missing, not from its values.',
  },
  constant: { tone: 'quiet', explain: () => 'It has the same value in every row, or none.' },
  weak: {
    tone: 'quiet',
    explain: () => 'Noise could score this much. It may still matter together with another column.',
  },
  'no-cut': {
    tone: 'quiet',
    explain: () => 'No single threshold on it separates the classes well enough for the MDL rule.',
  },
};

/** `no-cut` is about the method, and only explains a score of 0. */
export const shownFlags = ({ flags, infoGain }: RankedFeature): Flag[] =>
  flags.filter((flag) => flag !== 'no-cut' || infoGain === 0);
