import type { JSX } from 'preact';
import { k, type Method, type Picker } from '../../state/selection.js';
import { jointMethodTerms, methodTerms, rankingScores } from '../../text/glossary.js';
import { bound, Count, Select } from '../../ui/controls.js';

const methods = [...rankingScores, ...(Object.keys(jointMethodTerms) as Method[])];
const choices = methods.map((method) => [method, methodTerms[method].name] as const);

export function MethodSelect(props: {
  label: string;
  picker: Picker;
  isOptional?: boolean;
}): JSX.Element {
  const { label, picker, isOptional } = props;
  return (
    <Select
      label={label}
      choices={isOptional ? [[undefined, 'None'], ...choices] : choices}
      {...bound(picker.method)}
    />
  );
}

export function CountToPick(): JSX.Element {
  return <Count label="Columns to pick" min={1} max={1000} {...bound(k)} />;
}
