import type { JSX } from 'preact';
import { Chart } from '../../charts/chart.js';
import { heatMap } from '../../charts/heat-map.js';
import { palette } from '../../charts/palette.js';
import { associationsCode } from '../../export/code.js';
import {
  associationCount,
  associations,
  associationScore,
  associationScores,
  closest,
  type Associations,
  type Closest,
} from '../../state/associations.js';
import { wholeRanking } from '../../state/ranking.js';
import { pinned } from '../../state/view.js';
import { decimal, whole } from '../../text/format.js';
import { scoreTerms } from '../../text/glossary.js';
import { bound, Count, Select } from '../../ui/controls.js';
import { JobStatus, JobView } from '../../ui/job-view.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CodeButton } from '../export/code.js';

const measures = associationScores.map((score) => [score, scoreTerms[score].name] as const);
const mostCopies = 100;

function Pair({ of, children }: { of: [string, string]; children: string }): JSX.Element {
  const isPinned = of.every((name) => pinned.value.includes(name));
  return (
    <div>
      <dt>
        <button
          type="button"
          class="link"
          aria-pressed={isPinned}
          onClick={() => (pinned.value = isPinned ? [] : of)}
        >
          <b>{of[0]}</b> and <b>{of[1]}</b>
        </button>
      </dt>
      <dd>{children}</dd>
    </div>
  );
}

function ClosestPairs({ found: { reach, pairs, copies } }: { found: Closest }): JSX.Element {
  const isListed = ([a, b]: [string, string]): boolean =>
    pairs.some(({ attributes }) => attributes.includes(a) && attributes.includes(b));
  const moreCopies = copies.slice(0, mostCopies).filter((pair) => !isListed(pair));
  return (
    <section class="card closest">
      <h3>Closest pairs</h3>
      <p class="hint">
        {pairs.length + copies.length === 0
          ? `No two of the top ${whole(reach)} columns are related.`
          : `Among the top ${whole(reach)} columns, with duplicates from anywhere. Press a pair to add it to the map.`}
      </p>
      <dl class="facts">
        {moreCopies.map((pair) => (
          <Pair of={pair}>same bins</Pair>
        ))}
        {pairs.map(({ attributes, value }) => (
          <Pair of={attributes}>{decimal(value)}</Pair>
        ))}
      </dl>
      {copies.length > mostCopies && (
        <p class="hint">
          For all {whole(copies.length)} duplicates, search the ranking for “duplicate”.
        </p>
      )}
    </section>
  );
}

function HeatMap({ matrix }: { matrix: Associations }): JSX.Element {
  const { ramp } = palette.value;
  return (
    <section class="card heat-map">
      <Chart
        name="associations"
        title={`${scoreTerms[matrix.score].name} among the top columns`}
        caption={
          <span class="ramp hint">
            0, unrelated
            <span style={{ background: `linear-gradient(to right, ${ramp.join()})` }} />
            1, the same
          </span>
        }
        legend={[
          { label: '0, unrelated', color: ramp[0] },
          { label: '1, the same', color: ramp[2] },
        ]}
        of={matrix}
        hint="Point at a square, or tap it, for its value."
        draw={(width) => heatMap(matrix, width)}
      />
    </section>
  );
}

export function AssociationsView(): JSX.Element {
  return (
    <>
      <ViewHeading
        title="Which columns repeat each other"
        hint="Of two columns that are closely associated, a model seldom needs both."
      >
        <Select label="Measure" choices={measures} {...bound(associationScore)} />
        <Count label="Top columns" min={2} max={40} {...bound(associationCount)} />
        <CodeButton code={associationsCode} />
      </ViewHeading>
      <JobStatus job={wholeRanking} doing="Ranking" />
      <div class="associations">
        <JobView job={associations} doing="Comparing columns">
          {(matrix) => <HeatMap matrix={matrix} />}
        </JobView>
        <JobView job={closest} doing="Looking for close pairs">
          {(found) => <ClosestPairs found={found} />}
        </JobView>
      </div>
    </>
  );
}
