import type { TargetInfo } from 'infogain';
import { grouped } from './format.js';

/** `up to 5`, `over 5 to 9`, `over 9`. An end that is not given is open. */
export function between(from: string | undefined, to: string | undefined, isTime: boolean): string {
  if (from === undefined) return to === undefined ? 'any value' : `up to ${to}`;
  return `${isTime ? 'after' : 'over'} ${from}${to === undefined ? '' : ` to ${to}`}`;
}

/** The library's label `(-Inf,123950]` as `up to 123,950`. Any other text stays as it is. */
export function inWords(label: string): string {
  const ends = /^\(([^,]+), ?([^,]+)\]$/.exec(label)?.slice(1);
  if (!ends) return label;
  const isTime = /\d[-:]\d/.test(label);
  const [from, to] = ends.map((end) =>
    end.endsWith('Inf') ? undefined : isTime ? end.replace('T', ' ') : grouped(end),
  );
  return between(from, to, isTime);
}

export const classNames = ({ classes, cuts }: TargetInfo): readonly string[] =>
  cuts ? classes.map(inWords) : classes;
