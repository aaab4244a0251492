import type { JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import type { Dataset } from '../state/dataset.js';
import { view, type View } from '../state/view.js';
import { whole } from '../text/format.js';
import { errorWords } from '../text/messages.js';
import { Button } from '../ui/controls.js';
import { Notice } from '../ui/notice.js';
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

/** A view that fails to show takes only itself down, so that the table and settings are kept. */
function GuardedView({ dataset }: { dataset: Dataset }): JSX.Element {
  const [error, retry] = useErrorBoundary((cause) => reportError(cause)) as [
    Error | undefined,
    () => void,
  ];
  const [, Shown] = views[view.value];
  if (!error) return <Shown dataset={dataset} />;
  return (
    <Notice tone="danger">
      <p>{errorWords(error)}</p>
      <Button onClick={retry}>Try again</Button>
    </Notice>
  );
}

export function Workspace({ dataset }: { dataset: Dataset }): JSX.Element {
  return (
    <>
      <div class="toolbar">
        <SettingsBar dataset={dataset} />
        <Tabs warnings={dataset.table.warnings.length} />
      </div>
      <div
        id="view"
        key={view.value}
        class="view"
        role="tabpanel"
        aria-labelledby={`tab-${view.value}`}
      >
        <GuardedView dataset={dataset} />
        {dataset.source.credit && <p class="credit">{dataset.source.credit}</p>}
      </div>
    </>
  );
}
