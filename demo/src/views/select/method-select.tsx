import type { JSX } from 'preact';
import { k, usualCount, type Method, type Picker } from '../../state/selection.js';
import { jointMethodTerms, methodTerms, rankingScores } from '../../text/glossary.js';
import { bound, Count, Select } from '../../ui/controls.js';

const methods = [...(Object.keys(jointMethodTerms) as Method[]), ...rankingScores];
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
  const change = (count?: number): void => void (k.value = count);
  return (
    <Count
      label="Columns to pick"
      min={1}
      max={1000}
      placeholder="Auto"
      title={`The most to pick. Left empty, a method stops by itself or picks ${usualCount}.`}
      value={k.value}
      onChange={change}
      onClear={change}
    />
  );
}
