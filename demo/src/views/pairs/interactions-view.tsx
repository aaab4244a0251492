import type { JSX } from 'preact';
import { Chart, Legend } from '../../charts/chart.js';
import { ClassColors } from '../../charts/classes.js';
import { pairPlot, type Series } from '../../charts/pair.js';
import { interactionsCode } from '../../export/code.js';
import { interactions, type Interactions } from '../../state/interactions.js';
import { decimal } from '../../text/format.js';
import { JobView } from '../../ui/job-view.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CodeButton } from '../export/code.js';

function Pairs({ found }: { found: Interactions }): JSX.Element {
  const { pairs, target, unit, valuesOf, isSample } = found;
  const colors = new ClassColors(target);
  const rowColors = [...valuesOf(target.name)].map((value) => colors.of(value));
  const series = (name: string): Series => ({ name, values: valuesOf(name) });
  if (pairs.length === 0)
    return <p class="card">No two columns say more about the target together than apart.</p>;
  return (
    <>
      <div class="heading view-heading">
        <Legend colors={colors} />
        <p class="hint">
          Scores in {unit}s{isSample && ', from every row. The plots show a sample'}. Numbers are
          spaced by their rank.
        </p>
      </div>
      <ol class="pairs">
        {pairs.map(({ attributes: [a, b], synergy, jointGain }) => (
          <li class="card">
            <Chart
              name="interaction"
              title={`${target.name} by ${a} and ${b}`}
              caption={
                <h3>
                  {a} × {b}
                </h3>
              }
              legend={colors.legend}
              of={found}
              draw={(width) => pairPlot([series(a), series(b)], rowColors, width)}
            />
            <dl class="facts two">
              <div>
                <dt>Synergy</dt>
                <dd>
                  <b>{decimal(synergy)}</b>
                </dd>
              </div>
              <div>
                <dt>Joint gain</dt>
                <dd>{decimal(jointGain)}</dd>
              </div>
            </dl>
          </li>
        ))}
      </ol>
    </>
  );
}

export function InteractionsView(): JSX.Element {
  return (
    <>
      <ViewHeading
        title="Which columns matter together"
        hint="Synergy is what a pair tells beyond the sum of its two columns. Among many pairs, a few come out slightly ahead by luck."
      >
        <CodeButton code={interactionsCode} />
      </ViewHeading>
      <JobView job={interactions} doing="Trying every pair">
        {(found) => <Pairs found={found} />}
      </JobView>
    </>
  );
}
