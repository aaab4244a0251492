import { useSignal } from '@preact/signals';
import type { Table } from 'infogain';
import type { JSX } from 'preact';
import type { Dataset } from '../state/dataset.js';
import { wholeRanking } from '../state/ranking.js';
import {
  binning,
  groups,
  isTargetGuessed,
  score,
  setTarget,
  target,
  unit,
} from '../state/settings.js';
import { binningChoices, rankingScores, scoreTerms, unitChoices } from '../text/glossary.js';
import { ColumnPicker, type Entry } from '../ui/column-picker.js';
import { bound, Field, Select } from '../ui/controls.js';
import { SheetSelect } from '../views/data/reading-control.js';
import { Excluded } from './excluded.js';

const scoreChoices = rankingScores.map((name) => [name, scoreTerms[name].name] as const);

function TargetField({ table }: { table: Table }): JSX.Element {
  return (
    <Field label="Target">
      {(id) => (
        <>
          <ColumnPicker
            id={id}
            columns={table.columns}
            value={target.value}
            onChange={({ name }) => setTarget(name)}
          />
          {isTargetGuessed.value && (
            <button
              type="button"
              class="badge caution guess"
              title="The page guessed what you want to explain. Pick another column, or press to confirm."
              onClick={() => setTarget(target.value)}
            >
              a guess
            </button>
          )}
        </>
      )}
    </Field>
  );
}

const inferred: Entry = { name: 'Automatic' };
const independent: Entry = { name: 'None' };

function GroupsField({ table }: { table: Table }): JSX.Element {
  const columns = table.columns.filter(({ name }) => name !== target.value);
  const found = wholeRanking.value?.groups?.name;
  const automatic = found === undefined ? inferred.name : `${found} (automatic)`;
  const choose = (entry: Entry): void => {
    groups.value = entry === inferred ? undefined : entry !== independent && entry.name;
  };
  return (
    <Field
      label="Groups"
      hint="The column that tells which rows belong together, such as a customer's"
    >
      {(id) => (
        <ColumnPicker
          id={id}
          columns={[inferred, independent, ...columns]}
          value={groups.value === false ? independent.name : (groups.value ?? automatic)}
          onChange={choose}
        />
      )}
    </Field>
  );
}

/** On a phone, all but the target are behind a button. */
export function SettingsBar({ dataset }: { dataset: Dataset }): JSX.Element {
  const { table } = dataset;
  const isUnfolded = useSignal(false);
  return (
    <div class="settings">
      {(table.sheets?.length ?? 0) > 1 && <SheetSelect reading={dataset} />}
      <TargetField table={table} />
      <button
        type="button"
        class="button unfold"
        aria-expanded={isUnfolded.value}
        onClick={() => (isUnfolded.value = !isUnfolded.value)}
      >
        Settings
      </button>
      <div class="others">
        <GroupsField table={table} />
        <Select label="Score" choices={scoreChoices} {...bound(score)} />
        <Select label="Unit" choices={unitChoices} {...bound(unit)} />
        <Select label="Binning" choices={binningChoices} {...bound(binning)} />
      </div>
      <Excluded />
    </div>
  );
}
