import type { Kind } from 'infogain';
import type { JSX } from 'preact';
import type { Reading } from '../../state/dataset.js';
import { latestOptions, reread } from '../../state/loading.js';
import { kindNames } from '../../text/glossary.js';
import { automatic } from '../../text/options.js';
import { Select } from '../../ui/controls.js';

/** The kind that the user gave a column, if any. */
export function givenKind(reading: Reading, name: string): Kind | undefined {
  const { types = {} } = latestOptions(reading);
  return Object.hasOwn(types, name) ? types[name] : undefined;
}

export function setKind(reading: Reading, name: string, kind: Kind | undefined): void {
  const { [name]: _, ...others } = latestOptions(reading).types ?? {};
  const types = kind ? { ...others, [name]: kind } : others;
  reread(reading, { types: Object.keys(types).length > 0 ? types : undefined });
}

interface Props {
  reading: Reading;
  name: string;
  /** As it was read, if it was. */
  kind: Kind | undefined;
  showsLabel?: boolean;
}

const kinds = Object.entries(kindNames) as [Kind, string][];

export function KindSelect({ reading, name, kind, showsLabel }: Props): JSX.Element {
  const given = givenKind(reading, name);
  return (
    <Select
      label={showsLabel ? 'Kind' : `Kind of ${name}`}
      hidesLabel={!showsLabel}
      value={given ?? kind}
      choices={given || !kind ? [...kinds, automatic] : kinds}
      onChange={(chosen) => setKind(reading, name, chosen)}
    />
  );
}
