import type { Table } from 'infogain';
import type { JSX } from 'preact';
import { binning, excluded, restore, score, target, unit } from '../state/settings.js';
import { whole } from '../text/format.js';
import { binningChoices, rankingScores, scoreTerms, unitChoices } from '../text/glossary.js';
import { ColumnPicker } from '../ui/column-picker.js';
import { bound, Button, Field, Select } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';

const mostChips = 6;
const scoreChoices = rankingScores.map((name) => [name, scoreTerms[name].name] as const);

function Excluded(): JSX.Element | null {
  const names = [...excluded.value];
  if (names.length === 0) return null;
  return (
    <div class="excluded" role="group" aria-label="Excluded columns">
      <span class="hint">Excluded</span>
      {names.slice(-mostChips).map((name) => (
        <button
          type="button"
          class="chip"
          aria-label={`Restore ${name}`}
          onClick={() => restore(name)}
        >
          <span class="name">{name}</span>
          <Icon name="close" />
        </button>
      ))}
      {names.length > mostChips && (
        <span class="hint">and {whole(names.length - mostChips)} more</span>
      )}
      {names.length > 1 && (
        <Button look="quiet" onClick={() => (excluded.value = new Set())}>
          Restore all
        </Button>
      )}
    </div>
  );
}

export function SettingsBar({ table }: { table: Table }): JSX.Element {
  return (
    <div class="settings">
      <Field label="Target">
        {(id) => <ColumnPicker id={id} columns={table.columns} {...bound(target)} />}
      </Field>
      <Select label="Score" choices={scoreChoices} {...bound(score)} />
      <Select label="Unit" choices={unitChoices} {...bound(unit)} />
      <Select label="Binning" choices={binningChoices} {...bound(binning)} />
      <Excluded />
    </div>
  );
}
