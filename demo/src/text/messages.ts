// The library writes for programmers, and names its options in backticks. The page has controls.

import { InfogainError, type CsvOptions, type ErrorCode } from 'infogain';
import { choiceText, optionLabels, type ReadingOption } from './options.js';

/** A warning or an error of the library. */
export interface Found {
  message: string;
  code?: unknown;
  column?: string;
  line?: number;
}

/** Text from the file is in double quotes, and may hold anything. */
const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const quotedOrOption = new RegExp(`${quoted}|\`(\\w+)(?:: ((?:${quoted}|[^\`])*))?\``, 'g');
const sentence = new RegExp(`(?:${quoted}|[^])+?(?:[.:](?= [A-Z])|$)`, 'g');

/** The options that a message names, each with the value that it advises, as source code. */
export function optionsIn(message: string): Map<string, string | undefined> {
  const matches = [...message.matchAll(quotedOrOption)];
  return new Map(matches.flatMap(([, name, value]) => (name ? [[name, value]] : [])));
}

export const isReadingOption = (name: string): name is ReadingOption =>
  Object.hasOwn(optionLabels, name);

/** What was found, less the advice that names options. */
export function plainWords(message: string): string {
  const [first = '', ...others] = message.match(sentence) ?? [];
  const finding = first
    .replace(' in `types`', '')
    .replace(quotedOrOption, (text, name?: string) => {
      if (name === undefined) return text;
      return isReadingOption(name) ? `“${optionLabels[name]}”` : name;
    });
  const advice = others.filter((text) => optionsIn(text).size === 0);
  return [finding, ...advice].join('');
}

const unforeseen = 'Something went wrong in the page. If it does so again, reload the page.';

const ownWords: Partial<Record<ErrorCode, string>> = {
  'no-features': 'There is no column to compare with the target.',
  'out-of-memory': 'The page has run out of memory. Try a table with fewer rows or columns.',
  'table-lost': 'The work stopped unexpectedly, and the table has to be read again.',
  'engine-failed': 'The work stopped unexpectedly, or this browser does not let it start.',
  internal: unforeseen,
};

/** Any failure, in words for the page's user. */
export function errorWords(error: Error): string {
  if (error instanceof InfogainError) {
    const narrows = error.code === 'limit' && optionsIn(error.message).has('features');
    const advice = narrows ? ' Exclude some columns first.' : '';
    return ownWords[error.code] ?? plainWords(error.message) + advice;
  }
  return /^Not(Found|Readable)Error$/.test(error.name)
    ? 'It is a folder, or it has been changed or moved since it was chosen. Choose the file again.'
    : unforeseen;
}

/** A change of options that one click makes. */
export interface Remedy {
  label: string;
  changes: CsvOptions;
}

const keepIt = 'Keep it as data';

/** The buttons for advice that the library gives in full, by that advice. */
const remedies = new Map<string, Remedy>([
  ['header: true', { label: 'Use it as the header', changes: { header: true } }],
  ['header: false', { label: keepIt, changes: { header: false } }],
  ['unitsRow: true', { label: 'Skip that line', changes: { unitsRow: true } }],
  ['unitsRow: false', { label: keepIt, changes: { unitsRow: false } }],
  ['missing: []', { label: 'Keep it as a class', changes: { missing: [] } }],
  ['skipFooter: 0', { label: keepIt, changes: { skipFooter: 0 } }],
  ["dateOrder: 'dmy'", { label: 'Read the day first', changes: { dateOrder: 'dmy' } }],
  ["dateOrder: 'mdy'", { label: 'Read the month first', changes: { dateOrder: 'mdy' } }],
  ["decimal: ','", { label: 'Use the decimal comma', changes: { decimal: ',' } }],
  ["decimal: '.'", { label: 'Use the decimal point', changes: { decimal: '.' } }],
]);

/** The one click that settles a finding by an option that it names, if there is one. */
export function remedyFor(
  { message, code, line }: Found,
  option: string,
  { alsoMissing = [] }: CsvOptions = {},
): Remedy | undefined {
  if (option === 'skipRows' && code === 'skipped-title' && line)
    return { label: 'Start the table there', changes: { skipRows: line - 1 } };
  if (option === 'skipFooter' && code === 'possible-totals')
    return { label: 'Leave it out', changes: { skipFooter: 1 } };
  if (code === 'na-label')
    return { label: 'Take it as missing', changes: { alsoMissing: [...alsoMissing, 'NA'] } };
  if (option === 'encoding' || option === 'delimiter') {
    // "Set `encoding: 'utf-16le'`", or "in `encoding`: Excel saves 'windows-1252'".
    const value = new RegExp(`\`${option}[^']*'([^']+)'`).exec(message)?.[1];
    const text = value && choiceText(option, value);
    if (!text) return undefined;
    const label = option === 'encoding' ? `Read as ${text}` : `Split at each ${text.toLowerCase()}`;
    return { label, changes: { [option]: value } };
  }
  return remedies.get(`${option}: ${optionsIn(message).get(option)}`);
}
