import type { RankedFeature } from 'infogain';
import type { JSX } from 'preact';
import { details } from '../../state/column.js';
import type { Dataset } from '../../state/dataset.js';
import { current, excludeRow } from '../../state/list.js';
import { isFinding, type Ranked } from '../../state/ranking.js';
import { excluded, restore } from '../../state/settings.js';
import { opened } from '../../state/view.js';
import { directionSentence, readingTerms } from '../../text/findings.js';
import { counted, percent, scoreText, whole } from '../../text/format.js';
import { flagTerms, scoreNames, scoreTerms, shownFlags } from '../../text/glossary.js';
import { Badge } from '../../ui/badge.js';
import { Button, once } from '../../ui/controls.js';
import { JobView } from '../../ui/job-view.js';
import { givenKind, KindSelect, setKind } from '../data/kind-select.js';
import { Distribution, Effects } from './charts.js';
import { Entropies } from './entropies.js';

interface Props {
  feature: RankedFeature;
  dataset: Dataset;
}

/** How the column was read and what to beware of, with the buttons that overrule the page. */
function Notes({ feature, dataset }: Props): JSX.Element | null {
  const { attribute, kind, readAs } = feature;
  const flags = shownFlags(feature);
  const given = givenKind(dataset, attribute);
  if (flags.length === 0 && !readAs && !given) return null;
  const overrule = (text: string): JSX.Element => (
    <button
      type="button"
      class="link action"
      onClick={() => setKind(dataset, attribute, given ? undefined : kind)}
    >
      {text}
    </button>
  );
  return (
    <ul class="flags">
      {readAs && (
        <li>
          <span class="badge accent">{readingTerms[readAs].short}</span>
          <span>
            {readingTerms[readAs].meaning} That says clearly more. {overrule('Read it plainly')}
          </span>
        </li>
      )}
      {given && (
        <li>
          <span class="badge accent">as set</span>
          <span>
            It is read plainly, as the kind that you chose. {overrule('Leave it to the page')}
          </span>
        </li>
      )}
      {flags.map((flag) => (
        <li>
          <Badge flag={flag} feature={feature} />
          <span>
            {flagTerms[flag].explain(feature)}{' '}
            {flag === 'identifier' && !given && overrule('It is a real feature')}
          </span>
        </li>
      ))}
    </ul>
  );
}

function AllScores({ feature }: { feature: RankedFeature }): JSX.Element {
  return (
    <section>
      <h3>Scores</h3>
      <dl class="facts two">
        {scoreNames.map((score) => (
          <div title={scoreTerms[score].meaning}>
            <dt>{scoreTerms[score].name}</dt>
            <dd>{scoreText(feature, score)}</dd>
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
        <h2>{name}</h2>
        <Button onClick={once(() => restore([name]))}>Restore</Button>
        <p class="hint">It is excluded.</p>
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
  const { attribute, rank, kind, levels, missing, cuts, share } = feature;
  const facts = [
    `Rank ${whole(rank)}`,
    counted(levels - Math.sign(missing), cuts ? 'bin' : 'value'),
    missing > 0 ? `${whole(missing)} missing (${percent(missing / ranked.rows)})` : 'none missing',
  ];
  return (
    <section class="card column-panel" aria-label="Column details">
      <div class="heading">
        <h2>{attribute}</h2>
        <div class="actions">
          <KindSelect reading={dataset} name={attribute} kind={kind} />
          <Button onClick={once(() => excludeRow(feature))}>Exclude</Button>
        </div>
        <p class="hint">{facts.join(' · ')}</p>
      </div>
      {isFinding(feature) && (
        <p class="verdict">
          It removes <b>{percent(share)}</b> of the doubt about the target.{' '}
          {directionSentence(feature, ranked)}
        </p>
      )}
      <Notes feature={feature} dataset={dataset} />
      <JobView job={details} doing="Counting">
        {({ column, histogram }) => (
          <>
            <Effects key={column.attribute} column={column} />
            {histogram && <Distribution column={column} histogram={histogram} />}
            <Entropies column={column} />
            <AllScores feature={feature} />
          </>
        )}
      </JobView>
    </section>
  );
}
