import type { JSX } from 'preact';
import { samples } from '../samples/index.js';
import { earlier, open } from '../state/loading.js';
import { isSample } from '../state/source.js';

/** On a closed menu, these keys would choose a table unseen. */
function showChoices(event: KeyboardEvent): void {
  const menu = event.currentTarget as HTMLSelectElement;
  if (!/^(Arrow|Page|Home|End)/.test(event.key) || !('showPicker' in menu)) return;
  event.preventDefault();
  menu.showPicker();
}

/** The samples, and the user's own tables from earlier in this visit. */
export function TableMenu(): JSX.Element {
  const own = earlier.value.filter(({ source }) => !isSample(source));
  const choose = (menu: HTMLSelectElement): void => {
    const source = [...samples, ...own.map((visit) => visit.source)][menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (source) open(source);
  };
  const label = own.length > 0 ? 'Tables' : 'Samples';
  return (
    <select
      class="menu"
      aria-label={label}
      onKeyDown={showChoices}
      onChange={({ currentTarget }) => choose(currentTarget)}
    >
      <option hidden>{label}</option>
      {samples.map(({ title }) => (
        <option>{title}</option>
      ))}
      {own.length > 0 && (
        <optgroup label="Opened earlier">
          {own.map(({ source, options }) => (
            <option>{[source.name, options.sheet].filter(Boolean).join(': ')}</option>
          ))}
        </optgroup>
      )}
    </select>
  );
}
