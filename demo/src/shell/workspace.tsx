import type { JSX } from 'preact';
import type { Dataset } from '../state/dataset.js';
import { view, type View } from '../state/view.js';
import { whole } from '../text/format.js';
import { DataView } from '../views/data/data-view.js';
import { ExportView } from '../views/export/export-view.js';
import { AssociationsView } from '../views/pairs/associations-view.js';
import { InteractionsView } from '../views/pairs/interactions-view.js';
import { RankingView } from '../views/ranking/ranking-view.js';
import { SelectView } from '../views/select/select-view.js';
import { SettingsBar } from './settings-bar.js';

const views: Record<View, [title: string, (props: { dataset: Dataset }) => JSX.Element]> = {
  ranking: ['Ranking', RankingView],
  select: ['Select', SelectView],
  associations: ['Associations', AssociationsView],
  interactions: ['Interactions', InteractionsView],
  data: ['Data', DataView],
  export: ['Export', ExportView],
};
const names = Object.keys(views) as View[];

function onKeyDown({ key }: KeyboardEvent): void {
  const at = names.indexOf(view.value);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[key];
  if (to === undefined) return;
  view.value = names.at(to) as View;
  document.getElementById(`tab-${view.value}`)?.focus();
}

function Tabs({ warnings }: { warnings: number }): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          type="button"
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === view.value}
          aria-controls="view"
          tabIndex={name === view.value ? 0 : -1}
          onClick={() => (view.value = name)}
        >
          {views[name][0]}
          {name === 'data' && warnings > 0 && <span class="badge caution">{whole(warnings)}</span>}
        </button>
      ))}
    </div>
  );
}

export function Workspace({ dataset }: { dataset: Dataset }): JSX.Element {
  const [, Shown] = views[view.value];
  return (
    <>
      <div class="toolbar">
        <SettingsBar table={dataset.table} />
        <Tabs warnings={dataset.table.warnings.length} />
      </div>
      <div
        id="view"
        key={view.value}
        class="view"
        role="tabpanel"
        aria-labelledby={`tab-${view.value}`}
      >
        <Shown dataset={dataset} />
        {dataset.source.credit && <p class="credit">{dataset.source.credit}</p>}
      </div>
    </>
  );
}
