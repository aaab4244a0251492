import type { JSX } from 'preact';
import { Chart } from '../../charts/chart.js';
import { heatMap, type Matrix } from '../../charts/heat-map.js';
import { palette } from '../../charts/palette.js';
import { associationsCode } from '../../export/code.js';
import {
  associationCount,
  associations,
  associationScore,
  associationScores,
} from '../../state/pairs.js';
import { ranking } from '../../state/ranking.js';
import { decimal } from '../../text/format.js';
import { scoreTerms } from '../../text/glossary.js';
import { bound, Count, Select } from '../../ui/controls.js';
import { JobStatus, JobView } from '../../ui/job-view.js';
import { CodeButton } from '../../ui/listing.js';
import { ViewHeading } from '../../ui/view-heading.js';

const measures = associationScores.map((score) => [score, scoreTerms[score].name] as const);
const mostPairs = 12;

function ClosestPairs({ matrix: { attributes, values } }: { matrix: Matrix }): JSX.Element {
  const pairs = values
    .flatMap((row, i) => row.slice(0, i).map((value, j) => ({ value, i, j })))
    .filter(({ value }) => value >= 0.005)
    .sort((a, b) => b.value - a.value);
  return (
    <section class="card">
      <h3>Closest pairs</h3>
      <dl class="facts">
        {pairs.slice(0, mostPairs).map(({ value, i, j }) => (
          <div>
            <dt>
              <b>{attributes[j]}</b> and <b>{attributes[i]}</b>
            </dt>
            <dd>{decimal(value)}</dd>
          </div>
        ))}
      </dl>
      {pairs.length === 0 && <p class="hint">No two of these columns are related.</p>}
    </section>
  );
}

function HeatMap({ matrix }: { matrix: Matrix }): JSX.Element {
  const { ramp } = palette.value;
  return (
    <section class="card heat-map">
      <Chart
        name="associations"
        title={`${scoreTerms[associationScore.value].name} among the top columns`}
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
        draw={(width) => heatMap(matrix, width)}
      />
    </section>
  );
}

export function AssociationsView(): JSX.Element {
  return (
    <>
      <ViewHeading
        title="Which top columns repeat each other"
        hint="Of two columns that are closely associated, a model seldom needs both."
      >
        <Select label="Measure" choices={measures} {...bound(associationScore)} />
        <Count label="Top columns" min={2} max={40} {...bound(associationCount)} />
        <CodeButton code={associationsCode} />
      </ViewHeading>
      <JobStatus job={ranking} doing="Ranking" />
      <JobView job={associations} doing="Comparing columns">
        {(matrix) => (
          <div class="associations">
            <HeatMap matrix={matrix} />
            <ClosestPairs matrix={matrix} />
          </div>
        )}
      </JobView>
    </>
  );
}
