import type { JSX } from 'preact';
import { Chart, Legend } from '../../charts/chart.js';
import { ClassColors } from '../../charts/classes.js';
import { pairPlot } from '../../charts/pair.js';
import { interactionsCode } from '../../export/code.js';
import { interactions, type Interactions } from '../../state/interactions.js';
import { chanceText, decimal } from '../../text/format.js';
import { scoreTerms } from '../../text/glossary.js';
import { JobView } from '../../ui/job-view.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CodeButton } from '../export/code.js';

function Pairs({ found }: { found: Interactions }): JSX.Element {
  const { pairs, target, unit, seriesOf, sample } = found;
  const colors = new ClassColors(target);
  const rowColors = seriesOf(target.name).cells.map((value) => colors.of(value));
  if (pairs.length === 0)
    return <p class="card">No column's effect depends on another by more than luck would show.</p>;
  return (
    <>
      <div class="heading view-heading">
        <div class="actions">
          <b class="name">{target.name}</b>
          <Legend colors={colors} />
        </div>
        <p class="hint">
          Synergy is in {unit}s, and below 0 where two columns overlap
          {sample && '. The plots show a sample'}
          {sample === 'enriched' && ', with more of the rare classes'}. Numbers are spaced by their
          rank.
        </p>
      </div>
      <ol class="pairs">
        {pairs.map(({ attributes: [a, b], qValue, synergy }) => (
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
              draw={(width) => pairPlot([seriesOf(a), seriesOf(b)], rowColors, width)}
            />
            <dl class="facts two">
              <div title={scoreTerms.qValue.meaning}>
                <dt>Q-value</dt>
                <dd>{chanceText(qValue)}</dd>
              </div>
              <div title="What the pair tells beyond the sum of its two columns">
                <dt>Synergy</dt>
                <dd>{decimal(synergy)}</dd>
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
        hint="Pairs in which the effect of one column depends on the other, beyond luck. Two effects that merely add up are not listed."
      >
        <CodeButton code={interactionsCode} />
      </ViewHeading>
      <JobView job={interactions} doing="Trying every pair">
        {(found) => <Pairs found={found} />}
      </JobView>
    </>
  );
}
