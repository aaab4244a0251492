import type { Table } from 'infogain';
import type { JSX } from 'preact';
import type { Dataset } from '../state/dataset.js';
import { binning, isTargetGuessed, score, setTarget, target, unit } from '../state/settings.js';
import { binningChoices, rankingScores, scoreTerms, unitChoices } from '../text/glossary.js';
import { ColumnPicker } from '../ui/column-picker.js';
import { bound, Field, Select } from '../ui/controls.js';
import { SheetSelect } from '../views/data/reading-control.js';
import { Excluded } from './excluded.js';

const scoreChoices = rankingScores.map((name) => [name, scoreTerms[name].name] as const);

function TargetField({ table }: { table: Table }): JSX.Element {
  return (
    <Field label="Target">
      {(id) => (
        <>
          <ColumnPicker id={id} columns={table.columns} value={target.value} onChange={setTarget} />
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

export function SettingsBar({ dataset }: { dataset: Dataset }): JSX.Element {
  const { table } = dataset;
  return (
    <div class="settings">
      {(table.sheets?.length ?? 0) > 1 && <SheetSelect reading={dataset} />}
      <TargetField table={table} />
      <Select label="Score" choices={scoreChoices} {...bound(score)} />
      <Select label="Unit" choices={unitChoices} {...bound(unit)} />
      <Select label="Binning" choices={binningChoices} {...bound(binning)} />
      <Excluded />
    </div>
  );
}
