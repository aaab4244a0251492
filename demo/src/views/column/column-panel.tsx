import type { JSX } from 'preact';
import type { Dataset } from '../../state/dataset.js';
import { current, description, ranking, type Description } from '../../state/ranking.js';
import { exclude } from '../../state/settings.js';
import { counted, decimal, percent, whole } from '../../text/format.js';
import { flagTerms, scoreNames, scoreTerms } from '../../text/glossary.js';
import { Badge } from '../../ui/badge.js';
import { Button } from '../../ui/controls.js';
import { JobView } from '../../ui/job-view.js';
import { KindSelect } from '../data/reading-controls.js';
import { Distribution } from './distribution.js';
import { Entropies } from './entropies.js';

function AllScores({ column }: { column: Description }): JSX.Element {
  return (
    <section>
      <h3>Scores</h3>
      <dl class="facts two">
        {scoreNames.map((score) => (
          <div title={scoreTerms[score].meaning}>
            <dt>{scoreTerms[score].name}</dt>
            <dd>{decimal(column[score])}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** All about the column that is open in the list. */
export function ColumnPanel({ dataset }: { dataset: Dataset }): JSX.Element | null {
  const feature = current.value;
  if (!feature || !ranking.shown) return null;
  const { attribute, rank, kind, levels, missing, cuts, flags } = feature;
  const facts = [
    `Rank ${whole(rank)}`,
    counted(levels - Math.sign(missing), cuts ? 'bin' : 'value'),
    missing > 0
      ? `${whole(missing)} missing (${percent(missing / ranking.shown.rows)})`
      : 'none missing',
  ];
  return (
    <section class="card column-panel" aria-label="Column details">
      <div class="heading">
        <div>
          <h2>{attribute}</h2>
          <p class="hint">{facts.join(' · ')}</p>
        </div>
        <div class="actions">
          <KindSelect reading={dataset} name={attribute} kind={kind} />
          <Button onClick={() => exclude([attribute])}>Exclude</Button>
        </div>
      </div>
      {flags.length > 0 && (
        <ul class="flags">
          {flags.map((flag) => (
            <li>
              <Badge flag={flag} feature={feature} />
              <span>{flagTerms[flag].explain(feature)}</span>
            </li>
          ))}
        </ul>
      )}
      <JobView job={description} doing="Counting">
        {(column) => (
          <>
            <Distribution column={column} />
            <Entropies column={column} />
            <AllScores column={column} />
          </>
        )}
      </JobView>
    </section>
  );
}
