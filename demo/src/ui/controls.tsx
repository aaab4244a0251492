import { useSignal, type Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Icon, type IconName } from './icon.js';

interface ButtonProps {
  onClick: (event: MouseEvent) => void;
  icon?: IconName;
  /** What it does, where its text does not say all. */
  label?: string;
  look?: 'primary' | 'quiet';
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ icon, label, look, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${look ?? ''}`} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** For a button whose place another takes at once, so that a double click would press both. */
export const once =
  (act: () => void) =>
  (event: MouseEvent): void => {
    event.stopPropagation();
    if (event.detail <= 1) act();
  };

interface FieldProps {
  label: string;
  hidesLabel?: boolean;
  hint?: string;
  children: (id: string) => ComponentChildren;
}

export function Field({ label, hidesLabel, hint, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id} title={hint} class={hidesLabel ? 'unseen' : ''}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

interface SelectProps<Value> extends Omit<FieldProps, 'children'> {
  value: Value;
  choices: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value>({
  value,
  choices,
  onChange,
  ...field
}: SelectProps<Value>): JSX.Element {
  const choose = (index: number): void => onChange(choices[index]?.[0] as Value);
  return (
    <Field {...field}>
      {(id) => (
        <select
          id={id}
          value={String(value)}
          onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
        >
          {choices.map(([choice, text]) => (
            <option value={String(choice)}>{text}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** The props that tie a control to a signal. */
export function bound<Value>(to: Signal<Value>): {
  value: Value;
  onChange: (value: Value) => void;
} {
  return { value: to.value, onChange: (value) => (to.value = value) };
}

interface Range {
  min: number;
  max: number;
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  title?: string;
  onChange: (text: string) => void;
}

/** It shows `value`, except while the user types. What was typed counts once it is entered. */
export function TextField(props: TextProps & { range?: Range }): JSX.Element {
  const { label, value, onChange, range, ...input } = props;
  const typed = useSignal<string>();
  const enter = (text: string): void => {
    typed.value = undefined;
    onChange(text);
  };
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          value={typed.value ?? value}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
          onChange={({ currentTarget }) => enter(currentTarget.value)}
          onBlur={() => (typed.value = undefined)}
          {...input}
          {...(range ? { type: 'number', ...range } : { type: 'text' })}
        />
      )}
    </Field>
  );
}

interface CountProps extends Omit<TextProps, 'value' | 'onChange'>, Range {
  value: number | undefined;
  onChange: (value: number) => void;
  /** Without it, a field that is emptied gets its value back. */
  onClear?: () => void;
}

/** A whole number. One out of range is brought into it. */
export function Count({ value, onChange, onClear, min, max, ...field }: CountProps): JSX.Element {
  const change = (text: string): void => {
    if (text === '') onClear?.();
    else onChange(Math.min(Math.max(Math.round(Number(text)), min), max));
  };
  return (
    <TextField range={{ min, max }} value={String(value ?? '')} onChange={change} {...field} />
  );
}

export function Toggle(props: {
  on: Signal<boolean>;
  hint: string;
  children: string;
}): JSX.Element {
  const { on, hint, children } = props;
  return (
    <label class="toggle" title={hint}>
      <input type="checkbox" checked={on.value} onChange={() => (on.value = !on.value)} />
      {children}
    </label>
  );
}

export function Search(props: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}): JSX.Element {
  const { label, value, onChange } = props;
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </div>
  );
}
