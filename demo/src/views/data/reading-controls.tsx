// A control for each of the reader's options. Changing one reads the source again.

import type { CsvOptions, Kind } from 'infogain';
import type { JSX } from 'preact';
import type { Reading } from '../../state/dataset.js';
import { failure, reread } from '../../state/loading.js';
import { kindNames } from '../../text/glossary.js';
import { Count, Field, Select } from '../../ui/controls.js';

type Control = (props: { reading: Reading }) => JSX.Element;

/** As a key, it puts a control back to what holds when the reading that it asked for has failed. */
const undone = (): Error | undefined => failure.value?.error;

function choice<Name extends keyof CsvOptions>(
  name: Name,
  label: string,
  choices: [CsvOptions[Name], string][],
): Control {
  return ({ reading }) => (
    <Select
      key={undone()}
      label={label}
      value={reading.options[name]}
      choices={choices}
      onChange={(value) => reread(reading, { [name]: value })}
    />
  );
}

const automatic: [undefined, string] = [undefined, 'Automatic'];

function count(name: 'skipRows' | 'skipFooter', label: string): Control {
  return ({ reading }) => (
    <Count
      label={label}
      min={0}
      max={1_000_000}
      placeholder="Auto"
      value={reading.options[name]}
      onChange={(value) => reread(reading, { [name]: value })}
      onClear={() => reread(reading, { [name]: undefined })}
    />
  );
}

const Missing: Control = ({ reading }) => {
  const change = (text: string): void =>
    reread(reading, { missing: text ? text.split(',').map((word) => word.trim()) : undefined });
  return (
    <Field label="Missing values">
      {(id) => (
        <input
          id={id}
          placeholder="NA, null, ?, …"
          title="The words that mean a missing value, with commas between"
          defaultValue={reading.options.missing?.join(', ')}
          onChange={({ currentTarget }) => change(currentTarget.value)}
        />
      )}
    </Field>
  );
};

export const readingControls = {
  delimiter: choice('delimiter', 'Separator', [
    automatic,
    [',', 'Comma'],
    [';', 'Semicolon'],
    ['\t', 'Tab'],
    ['|', 'Bar'],
    [' ', 'Space'],
    [':', 'Colon'],
    ['~', 'Tilde'],
    ['^', 'Caret'],
  ]),
  encoding: choice('encoding', 'Encoding', [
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
  ]),
  header: choice('header', 'Header', [automatic, [true, 'First row'], [false, 'None']]),
  unitsRow: choice('unitsRow', 'Row of units', [
    automatic,
    [true, 'Under the header'],
    [false, 'None'],
  ]),
  skipRows: count('skipRows', 'Skip at top'),
  skipFooter: count('skipFooter', 'Skip at end'),
  decimal: choice('decimal', 'Decimal mark', [
    automatic,
    ['.', 'Point: 1,234.5'],
    [',', 'Comma: 1.234,5'],
  ]),
  dateOrder: choice('dateOrder', 'Date order', [
    automatic,
    ['dmy', 'Day first'],
    ['mdy', 'Month first'],
    ['ymd', 'Year first'],
  ]),
  missing: Missing,
} satisfies Partial<Record<keyof CsvOptions, Control>>;

interface KindProps {
  reading: Reading;
  name: string;
  kind: Kind | undefined;
  showsLabel?: boolean;
}

const kinds = Object.entries(kindNames) as [Kind, string][];

export function KindSelect({ reading, name, kind, showsLabel }: KindProps): JSX.Element {
  const { [name]: _, ...others } = reading.options.types ?? {};
  const isSet = Object.hasOwn(reading.options.types ?? {}, name);
  const change = (chosen: Kind | undefined): void =>
    reread(reading, { types: chosen ? { ...others, [name]: chosen } : others });
  return (
    <Select
      key={undone()}
      label={showsLabel ? 'Kind' : `Kind of ${name}`}
      hidesLabel={!showsLabel}
      value={kind}
      choices={isSet || !kind ? [...kinds, automatic] : kinds}
      onChange={change}
    />
  );
}
