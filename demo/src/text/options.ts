// The page's words for the options that it has controls for.

import type { CsvOptions } from 'infogain';

export type Choices<Value> = readonly (readonly [value: Value, text: string])[];

export const automatic = [undefined, 'Automatic'] as const;

export const optionLabels = {
  sheet: 'Sheet',
  transpose: 'Features are',
  delimiter: 'Separator',
  encoding: 'Encoding',
  header: 'Header',
  unitsRow: 'Row of units',
  skipRows: 'Skip at top',
  skipFooter: 'Skip at end',
  decimal: 'Decimal mark',
  dateOrder: 'Date order',
  alsoMissing: 'Missing values',
  missing: 'NA, null, ? and -',
} satisfies Partial<Record<keyof CsvOptions, string>>;

export type ReadingOption = keyof typeof optionLabels;

export const optionChoices: { [Name in ReadingOption]?: Choices<CsvOptions[Name]> } = {
  transpose: [
    [undefined, 'Columns'],
    [true, 'Rows'],
  ],
  delimiter: [
    automatic,
    [',', 'Comma'],
    [';', 'Semicolon'],
    ['\t', 'Tab'],
    ['|', 'Bar'],
    [' ', 'Space'],
    [':', 'Colon'],
    ['~', 'Tilde'],
    ['^', 'Caret'],
  ],
  encoding: [
    [undefined, 'UTF-8'],
    ['windows-1252', 'Western (Windows-1252)'],
    ['windows-1250', 'Central European (Windows-1250)'],
    ['windows-1251', 'Cyrillic (Windows-1251)'],
    ['macintosh', 'Mac Roman'],
    ['utf-16le', 'UTF-16 LE'],
    ['utf-16be', 'UTF-16 BE'],
    ['shift_jis', 'Japanese (Shift JIS)'],
    ['gb18030', 'Chinese (GB 18030)'],
    ['big5', 'Chinese (Big5)'],
    ['euc-kr', 'Korean (EUC-KR)'],
  ],
  header: [automatic, [true, 'First row'], [false, 'None']],
  unitsRow: [automatic, [true, 'Under the header'], [false, 'None']],
  missing: [
    [undefined, 'Mean missing'],
    [[], 'Can be labels'],
  ],
  decimal: [automatic, ['.', 'Point: 1,234.5'], [',', 'Comma: 1.234,5']],
  dateOrder: [automatic, ['dmy', 'Day first'], ['mdy', 'Month first'], ['ymd', 'Year first']],
};

export function choiceText(name: ReadingOption, value: unknown): string | undefined {
  const choices: Choices<unknown> = optionChoices[name] ?? [];
  return choices.find(([choice]) => choice === value)?.[1];
}
