import type { JSX } from 'preact';
import { chanceKeys } from '../../charts/score-bar.js';
import { rankingCode } from '../../export/code.js';
import { rankingSvg } from '../../export/ranking-files.js';
import type { Dataset } from '../../state/dataset.js';
import { listed } from '../../state/list.js';
import {
  ranked as shownRanking,
  stability,
  wholeRanking,
  type Ranked,
} from '../../state/ranking.js';
import { exclude } from '../../state/settings.js';
import { search, showsAllScores, showsStability } from '../../state/view.js';
import { measureOf } from '../../text/findings.js';
import { counted } from '../../text/format.js';
import { scoreTerms } from '../../text/glossary.js';
import { bound, Button, Search, Toggle } from '../../ui/controls.js';
import { download, fileName } from '../../ui/download.js';
import { JobStatus, JobView } from '../../ui/job-view.js';
import { ColumnPanel } from '../column/column-panel.js';
import { CodeButton } from '../export/code.js';
import { Headline } from './headline.js';
import { RankingList } from './list.js';
import { Warnings } from './warnings.js';

function ListTools({ ranked }: { ranked: Ranked }): JSX.Element {
  const excludeMatches = (): void => {
    exclude(listed.value.map(({ attribute }) => attribute));
    search.value = '';
  };
  const saveChart = (): void =>
    download(fileName('ranking.svg'), [rankingSvg({ ...ranked, features: [...listed.value] })]);
  return (
    <div class="list-tools">
      <Search label="Search columns or flags" {...bound(search)} />
      {search.value.trim() && listed.value.length > 0 && (
        <Button onClick={excludeMatches}>
          Exclude {counted(listed.value.length, 'match', 'matches')}
        </Button>
      )}
      <Toggle on={showsAllScores} hint="Show every score as a number">
        All scores
      </Toggle>
      <Toggle
        on={showsStability}
        hint="Rank 100 random halves of the rows, and show how far each rank moves"
      >
        Stability
      </Toggle>
      <div class="actions">
        <CodeButton code={rankingCode} />
        <Button
          look="quiet"
          icon="download"
          label="Save as SVG: the top of the list"
          onClick={saveChart}
        >
          SVG
        </Button>
      </div>
    </div>
  );
}

function Key({ ranked }: { ranked: Ranked }): JSX.Element {
  const { score, features } = ranked;
  return (
    <p class="list-key hint">
      <span>
        <span class="swatch gain" /> {scoreTerms[score].meaning}
      </span>
      {features.some(({ direction }) => direction) && !showsAllScores.value && (
        <span>Effect: what the {measureOf(ranked)} does as the column rises.</span>
      )}
      {chanceKeys[score] && !showsAllScores.value && (
        <span>
          <span class="swatch chance" /> {chanceKeys[score]}
        </span>
      )}
    </p>
  );
}

function Panes({ dataset }: { dataset: Dataset }): JSX.Element | undefined {
  const ranked = shownRanking.value;
  return (
    ranked && (
      <>
        <section class="card list-card" aria-label="Ranking">
          <Headline ranked={ranked} />
          <ListTools ranked={ranked} />
          <JobStatus job={stability} doing="Ranking random halves" />
          <RankingList ranked={ranked} />
          <Key ranked={ranked} />
        </section>
        <ColumnPanel dataset={dataset} ranked={ranked} />
      </>
    )
  );
}

export function RankingView({ dataset }: { dataset: Dataset }): JSX.Element {
  return (
    <>
      <Warnings dataset={dataset} />
      <div class="ranking">
        <JobView job={wholeRanking} doing="Ranking">
          {() => <Panes dataset={dataset} />}
        </JobView>
      </div>
    </>
  );
}
