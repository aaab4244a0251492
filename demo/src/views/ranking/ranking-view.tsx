import type { JSX } from 'preact';
import { chanceKeys } from '../../charts/chance.js';
import { rankingCode } from '../../export/code.js';
import { saveRankingChart } from '../../export/files.js';
import type { Dataset } from '../../state/dataset.js';
import { listed, ranking, stability, type Ranked } from '../../state/ranking.js';
import { exclude } from '../../state/settings.js';
import { search, showsAllScores, showsStability } from '../../state/view.js';
import { counted } from '../../text/format.js';
import { scoreTerms } from '../../text/glossary.js';
import { bound, Button, Search, Toggle } from '../../ui/controls.js';
import { JobStatus, JobView } from '../../ui/job-view.js';
import { CodeButton } from '../../ui/listing.js';
import { ColumnPanel } from '../column/column-panel.js';
import { Headline } from './headline.js';
import { RankingList } from './list.js';
import { Warnings } from './warnings.js';

function ListTools({ ranked }: { ranked: Ranked }): JSX.Element {
  const excludeMatches = (): void => {
    exclude(listed.value.map(({ attribute }) => attribute));
    search.value = '';
  };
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
          onClick={() => saveRankingChart(ranked, listed.value)}
        >
          SVG
        </Button>
      </div>
    </div>
  );
}

function Key({ ranked: { score } }: { ranked: Ranked }): JSX.Element {
  return (
    <p class="list-key hint">
      <span>
        <span class="swatch gain" /> {scoreTerms[score].meaning}
      </span>
      {chanceKeys[score] && !showsAllScores.value && (
        <span>
          <span class="swatch chance" /> {chanceKeys[score]}
        </span>
      )}
    </p>
  );
}

export function RankingView({ dataset }: { dataset: Dataset }): JSX.Element {
  return (
    <>
      <Warnings dataset={dataset} />
      <div class="ranking">
        <JobView job={ranking} doing="Ranking">
          {(ranked) => (
            <>
              <section class="card list-card" aria-label="Ranking">
                <Headline ranked={ranked} />
                <ListTools ranked={ranked} />
                <JobStatus job={stability} doing="Ranking random halves" />
                <RankingList ranked={ranked} />
                <Key ranked={ranked} />
              </section>
              <ColumnPanel dataset={dataset} />
            </>
          )}
        </JobView>
      </div>
    </>
  );
}
