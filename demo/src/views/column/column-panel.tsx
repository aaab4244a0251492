import type { JSX } from 'preact';
import { description, type Description } from '../../state/column.js';
import type { Dataset } from '../../state/dataset.js';
import { current, excludeRow } from '../../state/list.js';
import type { Ranked } from '../../state/ranking.js';
import { excluded, restore } from '../../state/settings.js';
import { opened } from '../../state/view.js';
import { counted, decimal, percent, whole } from '../../text/format.js';
import { flagTerms, scoreNames, scoreTerms } from '../../text/glossary.js';
import { Badge } from '../../ui/badge.js';
import { Button, once } from '../../ui/controls.js';
import { JobView } from '../../ui/job-view.js';
import { KindSelect } from '../data/kind-select.js';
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

function ExcludedPanel(): JSX.Element | null {
  const name = opened.value;
  if (name === undefined || !excluded.value.has(name)) return null;
  return (
    <section class="card column-panel" aria-label="Column details">
      <div class="heading">
        <div>
          <h2>{name}</h2>
          <p class="hint">It is excluded.</p>
        </div>
        <Button onClick={once(() => restore([name]))}>Restore</Button>
      </div>
    </section>
  );
}

/** All about the column that is open in the list. */
export function ColumnPanel({
  dataset,
  ranked,
}: {
  dataset: Dataset;
  ranked: Ranked;
}): JSX.Element {
  const feature = current.value;
  if (!feature) return <ExcludedPanel />;
  const { attribute, rank, kind, levels, missing, cuts, flags } = feature;
  const facts = [
    `Rank ${whole(rank)}`,
    counted(levels - Math.sign(missing), cuts ? 'bin' : 'value'),
    missing > 0 ? `${whole(missing)} missing (${percent(missing / ranked.rows)})` : 'none missing',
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
          <Button onClick={once(() => excludeRow(feature))}>Exclude</Button>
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
