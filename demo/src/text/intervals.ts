import type { TargetInfo } from 'infogain';
import { grouped } from './format.js';

const interval = /^\(([^,]+), ?([^,]+)\]$/;

/** The library's `(-Inf,5]`, `(5,9]` and `(9, Inf]` as `up to 5`, `over 5 to 9` and `over 9`. */
export function inWords(label: string): string {
  const [, low, high] = interval.exec(label) ?? [];
  if (low === undefined || high === undefined) return label;
  const isDate = /\d-\d/.test(label);
  const [from, to] = [low, high].map((end) => (isDate ? end.replace('T', ' ') : grouped(end)));
  const over = isDate ? 'after' : 'over';
  if (low === '-Inf') return high === 'Inf' ? 'any value' : `up to ${to}`;
  return high === 'Inf' ? `${over} ${from}` : `${over} ${from} to ${to}`;
}

export const classNames = ({ classes, cuts }: TargetInfo): readonly string[] =>
  cuts ? classes.map(inWords) : classes;
