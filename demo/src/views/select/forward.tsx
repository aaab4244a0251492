import type { JSX } from 'preact';
import { Chart } from '../../charts/chart.js';
import { explainedCurve } from '../../charts/explained.js';
import type { Picks } from '../../state/selection.js';
import { counted, percent, whole } from '../../text/format.js';
import { PickList } from './pick-list.js';

/** What forward selection found, in a sentence. */
export function outcomeOf({ features, isNumeric }: Picks): string {
  const last = features.at(-1);
  if (!last) return 'No column helps to predict new rows more than luck would';
  const subject =
    features.length === 1 ? 'One column explains' : `${whole(features.length)} columns explain`;
  return `${subject} ${percent(last.explained ?? 0)} of the ${isNumeric ? 'variance of' : 'doubt about'} the target`;
}

export function Forward({ picks }: { picks: Picks }): JSX.Element {
  const { features, hasStopped, sampledRows } = picks;
  if (features.length === 0) return <h3 class="card outcome">{outcomeOf(picks)}</h3>;
  const explainedBy = (count: number): number => features[count - 1]?.explained ?? 0;
  const step = (count: number): string =>
    `+${(100 * (explainedBy(count) - explainedBy(count - 1))).toFixed(1)}`;
  return (
    <section class="card forward">
      <div>
        <h3 class="outcome">{outcomeOf(picks)}</h3>
        <p class="hint">
          Measured on rows that were held out
          {sampledRows && `, in a sample of ${counted(sampledRows, 'row')}`}. Beside each are the
          points that it adds, and the total so far.{' '}
          {hasStopped && 'No other column adds more than luck would.'}
        </p>
        <PickList picks={picks}>
          {(_, place) => (
            <>
              {step(place + 1)} <b>{percent(explainedBy(place + 1))}</b>
            </>
          )}
        </PickList>
      </div>
      <Chart
        name="explained"
        title="The share of the target that the picks explain"
        caption={<h3>What the picks so far explain</h3>}
        of={picks}
        hint="Where the curve flattens, more columns add little."
        draw={(width) => explainedCurve(picks, width)}
      />
    </section>
  );
}
