// A cell's number as the text that a CSV of the sheet would hold, but with every digit.

import { millisecondsADay } from '../../../common/time.js';
import { exactText } from '../../cells.js';

/** Writes a number, given as the sheet stores it. */
export type NumberWriter = (stored: string) => string;

/** 1 January 1970 and 31 December 9999, in days from the end of 1899. */
const [unixEpoch, lastDay] = [25_569, 2_958_465];

/** Excel stores 0.1 as 0.10000000000000001. */
export const plainNumber: NumberWriter = (stored) =>
  exactText(stored.length > 15 && !/^-?\d+$/.test(stored) ? String(Number(stored)) : stored);

/** Hours go on past 24, as in 36:00:00. */
function clockTime(days: number): string {
  const time = Math.round(Math.abs(days) * millisecondsADay);
  const hours = String(Math.floor(time / 3_600_000)).padStart(2, '0');
  const rest = new Date(time % 3_600_000).toISOString().slice(13, time % 1000 ? 23 : 19);
  return `${days < 0 ? '-' : ''}${hours}${rest}`;
}

function isoDate(days: number, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const day = from1904 ? days + 1462 : days < 60 ? days + 1 : days;
  const iso = new Date(Math.round((day - unixEpoch) * millisecondsADay)).toISOString();
  return iso.replace(/(?:T00:00:00)?\.000Z$|Z$/, '');
}

/** The formats that have a number and no code in the file, by a code of the same sort. */
export function builtInFormat(id: number): string {
  const within = (first: number, last: number): boolean => id >= first && id <= last;
  if (id === 46) return '[h]:mm:ss';
  if (within(18, 21) || within(32, 33) || within(45, 47)) return 'h:mm:ss';
  return within(14, 22) || within(27, 36) || within(50, 58) ? 'yyyy-mm-dd' : 'General';
}

/** Only its format says that a number is a date, a time, or a code such as 02134. */
export function writerFor(format: string, from1904: boolean): NumberWriter {
  if (/^0{2,}$/.test(format))
    return (stored) =>
      /^\d+$/.test(stored) ? stored.padStart(format.length, '0') : plainNumber(stored);
  // Without literal text, colours and locales: the "days" of `0 "days"` is no date.
  const tokens = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard/gi, '');
  if (!/[ymdhs]/i.test(tokens)) return plainNumber;
  const isDuration = tokens.includes('[');
  const isTime = /[hs]/i.test(tokens) && !/[yd]/i.test(tokens);
  return (stored) => {
    const days = Number(stored);
    if (!(Math.abs(days) <= lastDay)) return plainNumber(stored);
    return isDuration || (isTime && days < 1) ? clockTime(days) : isoDate(days, from1904);
  };
}
