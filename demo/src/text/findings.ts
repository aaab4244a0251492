// What a ranking has found, in an analyst's words.

import type { Direction, RankedFeature, Reading, Summary } from 'infogain';
import { isFinding, type Ranked } from '../state/ranking.js';
import { counted, shortened, whole } from './format.js';

const directionWords: Record<Direction, string> = {
  rising: 'rises',
  falling: 'falls',
  peak: 'peaks',
  dip: 'dips',
  mixed: 'varies',
};

export const readingTerms: Record<Reading, { short: string; meaning: string }> = {
  codes: { short: 'as codes', meaning: 'Its numbers are read as labels, like shop numbers.' },
  hour: { short: 'by hour', meaning: 'It is read by the hour of the day.' },
  weekday: { short: 'by weekday', meaning: 'It is read by the day of the week.' },
  month: { short: 'by month', meaning: 'It is read by the month of the year.' },
  presence: { short: 'if filled', meaning: 'It is read only by whether it is filled in.' },
};

/** `rate of churn = Yes`, or `mean price`. */
export function measureOf({ target, positive }: Summary & { positive?: string }): string {
  const name = shortened(target.name, 40);
  return positive === undefined ? `mean ${name}` : `rate of ${name} = ${shortened(positive, 30)}`;
}

/** Which way a column acts, unless it has no order, could be noise, or tells by its gaps. */
export const directionOf = (feature: RankedFeature): Direction | undefined =>
  isFinding(feature) && !feature.flags.includes('missingness') ? feature.direction : undefined;

/** `rises`, `peaks`. */
export function effectOf(feature: RankedFeature): string | undefined {
  const direction = directionOf(feature);
  return direction && directionWords[direction];
}

export function directionSentence(feature: RankedFeature, ranked: Ranked): string | undefined {
  const direction = directionOf(feature);
  if (!direction) return undefined;
  const name = shortened(feature.attribute, 40);
  const onward = `as ${name} ${feature.kind === 'date' ? 'gets later' : 'rises'}`;
  const how: Record<Direction, string> = {
    rising: `rises ${onward}`,
    falling: `falls ${onward}`,
    peak: `is highest at middling values of ${name}`,
    dip: `is lowest at middling values of ${name}`,
    mixed: `goes up and down ${onward}`,
  };
  return `The ${measureOf(ranked)} ${how[direction]}.`;
}

/** The findings that a headline may name: no copies, and no IDs. */
export const leadersOf = ({ features }: Ranked): RankedFeature[] =>
  features.filter(
    (feature) =>
      isFinding(feature) &&
      !feature.flags.some((flag) => flag === 'duplicate' || flag === 'groups'),
  );

/** What a ranking rests on. */
export function factsOf(ranked: Ranked): string[] {
  const { features, tried, target, rows, droppedRows, groups } = ranked;
  const classes = target.classes.length;
  const excluded = tried - features.length;
  return [
    `${counted(features.filter(isFinding).length, 'finding')} among ${counted(tried, 'column')}` +
      (excluded > 0 ? `, with ${whole(excluded)} excluded` : ''),
    target.cuts ? 'a numeric target' : counted(classes, 'class', 'classes'),
    counted(rows, 'row') +
      (groups ? ` in ${counted(groups.count, 'group')} by ${shortened(groups.name, 40)}` : '') +
      (droppedRows > 0 ? `, and ${whole(droppedRows)} left out for having no target` : ''),
  ];
}
