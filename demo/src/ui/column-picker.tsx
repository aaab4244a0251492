import { useSignal } from '@preact/signals';
import type { ColumnInfo } from 'infogain';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { whole } from '../text/format.js';
import { kindNames } from '../text/glossary.js';
import { Icon } from './icon.js';

const mostOptions = 60;

/** A column, or another choice that stands among them. */
export type Entry = Pick<ColumnInfo, 'name'> & Partial<ColumnInfo>;

interface Props {
  id: string;
  columns: readonly Entry[];
  value: string;
  onChange: (entry: Entry) => void;
}

/** The columns whose names hold the text, with one that is just that text first. */
function matching(columns: readonly Entry[], text: string): Entry[] {
  const sought = text.toLowerCase();
  const likeness = ({ name }: Entry): number =>
    name.length === text.length ? 1 + Number(name === text) : 0;
  return columns
    .filter(({ name }) => name.toLowerCase().includes(sought))
    .sort((a, b) => likeness(b) - likeness(a));
}

/** A combobox that finds one column among thousands. */
export function ColumnPicker({ id, columns, value, onChange }: Props): JSX.Element {
  /** Undefined while the list is closed. */
  const typed = useSignal<string>();
  const active = useSignal(0);
  const isOpen = typed.value !== undefined;
  const matches = isOpen ? matching(columns, typed.value ?? '') : [];
  const options = matches.slice(0, mostOptions);
  const activeId = options.length > 0 ? `${id}-${active.value}` : undefined;

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);

  const type = (text: string): void => {
    typed.value = text;
    const present = columns.slice(0, mostOptions).findIndex(({ name }) => name === value);
    active.value = text === '' ? Math.max(0, present) : 0;
  };
  const close = (): void => (typed.value = undefined);
  const choose = (column: Entry | undefined): void => {
    if (column) onChange(column);
    close();
  };
  /** A name that was typed in full counts, however the field is left. */
  const leave = (): void =>
    choose(options.find(({ name }) => name.toLowerCase() === typed.value?.toLowerCase()));
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Escape') close();
    if (event.key === 'Enter' || (event.key === 'Tab' && typed.value))
      choose(options[active.value]);
    if (step === undefined) return;
    event.preventDefault();
    if (!isOpen) type('');
    else active.value = (active.value + step + options.length) % (options.length || 1);
  };

  return (
    <div class="picker">
      <input
        id={id}
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={`${id}-list`}
        aria-activedescendant={activeId}
        placeholder="Search columns"
        value={typed.value ?? value}
        onClick={() => isOpen || type('')}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={leave}
      />
      <div class="popup" hidden={!isOpen} onMouseDown={(event) => event.preventDefault()}>
        <ul id={`${id}-list`} role="listbox" aria-label="Columns" tabIndex={-1}>
          {options.map((column, i) => (
            <li
              id={`${id}-${i}`}
              role="option"
              aria-selected={i === active.value}
              title={column.kind && kindNames[column.kind]}
              onClick={() => choose(column)}
            >
              {column.kind && <Icon name={column.kind} />}
              <span class="name">{column.name}</span>
            </li>
          ))}
        </ul>
        {matches.length === 0 && <p>No column has such a name.</p>}
        {matches.length > mostOptions && (
          <p>Type to search {whole(matches.length - mostOptions)} more.</p>
        )}
      </div>
    </div>
  );
}
