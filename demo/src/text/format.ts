import type { Cell, RankedFeature, Unit } from 'infogain';
import { isMissing } from '../state/rows.js';
import type { Figure } from '../state/view.js';

const withCommas = (digits: string): string => digits.replace(/\B(?=(\d{3})+$)/g, ',');

/** 1,200 */
export const whole = (count: number): string => withCommas(String(count));

/** The text of a number with commas, from five digits on so that a year has none: 123,950.5 */
export const grouped = (number: string): string =>
  number.replace(/^-?\d{5,}/, withCommas).replace(/^-/, '−');

/** 1 row; 1,200 rows */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${whole(count)} ${count === 1 ? noun : plural}`;

/** 0.52%, 1.4%, 37%, 99.6%. A share that is neither none nor all never reads as 0% or 100%. */
export function percent(share: number): string {
  const rest = Math.min(share, 1 - share);
  if (rest < 1e-9) return share < 0.5 ? '0%' : '100%';
  if (rest < 0.0001) return share < 0.5 ? '<0.01%' : '>99.99%';
  return `${(100 * share).toFixed(rest < 0.00995 ? 2 : rest < 0.0995 ? 1 : 0)}%`;
}

/** Four decimals, so that scores line up. One too small for that keeps its size. */
export const decimal = (score: number): string =>
  (score !== 0 && Math.abs(score) < 0.00005 ? score.toExponential(0) : score.toFixed(4)).replace(
    /^-/,
    '−',
  );

/** A p-value or q-value: 0.31, 0.0042, <0.0001. */
export const chanceText = (chance: number): string =>
  chance < 0.0001 ? '<0.0001' : chance.toFixed(chance < 0.001 ? 4 : chance < 0.1 ? 3 : 2);

export function scoreText(feature: RankedFeature, score: Figure): string {
  const show = score === 'share' ? percent : score.endsWith('Value') ? chanceText : decimal;
  return show(feature[score]);
}

/** With the digits that tell it from others that lie `spread` apart: 180,921 or 4.37. */
export function amount(value: number, spread: number): string {
  const decimals = 2 - Math.floor(Math.log10(spread || Math.abs(value) || 1));
  const isPlain = decimals <= 8 && Math.abs(value) < 1e12;
  return grouped(isPlain ? value.toFixed(Math.max(0, decimals)) : value.toPrecision(4));
}

/** For an axis: 2024, 50k, 1.25M. No digit is lost. */
export function compact(value: number): string {
  const size = Math.abs(value);
  const [scale, letter] = size >= 1e9 ? [1e9, 'B'] : size >= 1e6 ? [1e6, 'M'] : [1e3, 'k'];
  if (size < 1e4 || size >= 1e21) return String(value);
  const short = `${Number((value / scale).toPrecision(15))}${letter}`;
  return short.length < String(value).length ? short : String(value);
}

/** Gains have a unit, and ratios none. */
export const unitOf = (score: Figure, unit: Unit): string =>
  score.endsWith('Gain') ? `${unit}s` : '';

/** It drops the middle, since related names often differ only at the end. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const tail = Math.ceil(most / 3);
  return `${text.slice(0, most - tail - 1)}…${text.slice(-tail)}`.replace(/\p{Surrogate}/gu, '');
}

/** a, b, c, and 12 more */
export function listed(names: readonly string[], most = 30): string {
  const shown = names.slice(0, most).map((name) => shortened(name, 60));
  return [
    ...shown,
    ...(names.length > most ? [`and ${whole(names.length - most)} more`] : []),
  ].join(', ');
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const isoDate = (date: Date): string =>
  date.toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z$)/, '');

/** A cell as the library names it in a class. A missing one is empty. */
export function cellText(cell: Cell): string {
  if (isMissing(cell)) return '';
  if (cell instanceof Date) return isoDate(cell);
  return typeof cell === 'number' ? String(cell).replace('Infinity', 'Inf') : String(cell);
}
