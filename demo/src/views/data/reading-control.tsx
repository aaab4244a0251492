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

function MissingWords({ reading }: { reading: Reading }): JSX.Element {
  const change = (text: string): void => {
    const words = text.split(',').flatMap((word) => word.trim() || []);
    reread(reading, { alsoMissing: words.length > 0 ? words : undefined });
  };
  return (
    <TextField
      label={optionLabels.alsoMissing}
      placeholder="More words"
      title="Words that mean a missing value besides the usual ones, with commas between"
      value={latestOptions(reading).alsoMissing?.join(', ') ?? ''}
      onChange={change}
    />
  );
}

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
  if (option === 'alsoMissing') return <MissingWords reading={reading} />;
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
