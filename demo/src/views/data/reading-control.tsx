import type { JSX } from 'preact';
import type { Dataset, Reading } from '../../state/dataset.js';
import { latestOptions, openSheet, reread } from '../../state/loading.js';
import {
  optionChoices,
  optionLabels,
  type Choices,
  type ReadingOption,
} from '../../text/options.js';
import { Count, Select, TextField } from '../../ui/controls.js';

/** A list of markers takes the place of the reader's own, so those are listed too. */
const usualMarkers = 'NA N/A n/a NaN nan null NULL #N/A <NA> NaT \\N ?'.split(' ');

function MissingWords({ reading }: { reading: Reading & Partial<Dataset> }): JSX.Element {
  const keepsNa = reading.table?.warnings.some(({ code }) => code === 'na-label');
  const usual = usualMarkers.filter((marker) => marker !== 'NA' || !keepsNa);
  const change = (text: string): void => {
    const words = text.split(',').flatMap((word) => word.trim() || []);
    reread(reading, { missing: words.length > 0 ? [...words, ...usual] : undefined });
  };
  const own = latestOptions(reading).missing?.filter((word) => !usualMarkers.includes(word));
  return (
    <TextField
      label={optionLabels.missing}
      placeholder="Besides NA, null, …"
      title="More words that mean a missing value, with commas between"
      value={own?.join(', ') ?? ''}
      onChange={change}
    />
  );
}

/** Another sheet is another table, to which the options of this one do not apply. */
export function SheetSelect({ reading }: { reading: Reading & Partial<Dataset> }): JSX.Element {
  const { source, table } = reading;
  const { sheet } = latestOptions(reading);
  return (
    <Select
      label={optionLabels.sheet}
      value={typeof sheet === 'string' ? sheet : table?.sheet}
      choices={table?.sheets?.map((name) => [name, name] as const) ?? []}
      onChange={(name) => openSheet(source, name as string)}
    />
  );
}

interface Props {
  option: ReadingOption;
  reading: Reading & Partial<Dataset>;
}

/** The control for one of the reader's options. Changing it reads the source again. */
export function ReadingControl({ option, reading }: Props): JSX.Element {
  const label = optionLabels[option];
  const options = latestOptions(reading);
  const change = (value?: unknown): void => reread(reading, { [option]: value });
  if (option === 'sheet') return <SheetSelect reading={reading} />;
  if (option === 'missing') return <MissingWords reading={reading} />;
  if (option === 'skipRows' || option === 'skipFooter') {
    return (
      <Count
        label={label}
        min={0}
        max={1_000_000}
        placeholder="Auto"
        value={options[option]}
        onChange={change}
        onClear={change}
      />
    );
  }
  const choices: Choices<unknown> = optionChoices[option] ?? [];
  return <Select label={label} value={options[option]} choices={choices} onChange={change} />;
}
