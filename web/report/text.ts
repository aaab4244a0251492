// Text for a terminal, where a file's text must show as it is and do nothing.

import { eastAsianWidth } from 'get-east-asian-width';

/** Control codes, and the marks that break a line or reverse its direction. */
const active = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/** Writes each of those as JSON would, such as `\u001b`, unless it is among `kept`. */
export const printable = (text: string, kept = ''): string =>
  text.replace(active, (code) =>
    kept.includes(code) ? code : `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const widthOfCharacter = (character: string): number =>
  /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) as number);

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += widthOfCharacter(character);
  return width;
}

/** Takes out the middle of a text that is too wide, for long names tend to differ at their ends. */
export function shortened(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const fitting = (characters: string[], room: number): string[] => {
    const count = characters.findIndex((character) => (room -= widthOfCharacter(character)) < 0);
    return characters.slice(0, count);
  };
  const end = fitting([...text].reverse(), Math.floor(width / 3))
    .reverse()
    .join('');
  return `${fitting([...text], width - 1 - widthOf(end)).join('')}…${end}`;
}

/** A bar of up to `width` characters, in eighths of one. Any share above 0 shows. */
export function bar(share: number, width: number): string {
  if (!(share > 0)) return '';
  const eighths = Math.max(1, Math.round(Math.min(share, 1) * width * 8));
  return '█'.repeat(eighths >> 3) + (' ▏▎▍▌▋▊▉'[eighths & 7] as string).trim();
}

export const showCount = (count: number): string => count.toLocaleString('en-US');

export const showShare = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Four significant digits, or all those of its whole part. */
export const showNumber = (number: number): string =>
  Math.abs(number) >= 1000 && Math.abs(number) < 1e15
    ? showCount(Math.round(number))
    : String(Number(number.toPrecision(4)));

/** `0.031` or `2e-14`. */
export function showChance(chance: number): string {
  if (chance === 0) return '<1e-300';
  return chance < 0.001 ? chance.toExponential(0) : chance.toPrecision(2);
}
