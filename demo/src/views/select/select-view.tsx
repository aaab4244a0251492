import type { JSX } from 'preact';
import { palette } from '../../charts/palette.js';
import { selectionCode } from '../../export/code.js';
import { forward, namesOf, pickers, type Picker, type Picks } from '../../state/selection.js';
import { decimal, percent } from '../../text/format.js';
import { methodTerms } from '../../text/glossary.js';
import { JobView } from '../../ui/job-view.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CodeButton } from '../export/code.js';
import { Forward } from './forward.js';
import { CountToPick, MethodSelect } from './method-select.js';
import { Overlap, type PickSet } from './overlap.js';
import { PickList } from './pick-list.js';

const labels = ['Method to export', 'Second method', 'Third method'];

function MethodPicks({ picks }: { picks: Picks }): JSX.Element {
  return (
    <>
      <PickList picks={picks}>
        {({ importance, share }) =>
          picks.method === 'share' ? percent(share) : decimal(importance)
        }
      </PickList>
      {picks.hasStopped && (
        <p class="hint">It finds no {picks.features.length > 0 && 'other '}column to pick.</p>
      )}
    </>
  );
}

function MethodCard({ picker, index }: { picker: Picker; index: number }): JSX.Element {
  const method = picker.method.value;
  return (
    <div class="card method" style={{ '--tint': method && palette.value.classes[index] }}>
      <MethodSelect label={labels[index] as string} picker={picker} isOptional={index === 2} />
      {method && (
        <>
          <p class="hint">{methodTerms[method].meaning}</p>
          <JobView job={picker.picks.value} doing="Picking">
            {(picks) => picks.method === method && <MethodPicks picks={picks} />}
          </JobView>
        </>
      )}
    </div>
  );
}

/** It waits until every method has its picks for the present settings. */
function Agreement(): JSX.Element {
  const jobs = pickers.map(({ picks }) => picks.value);
  if (jobs.some(({ status }) => status === 'pending'))
    return <p class="card overlap hint">The diagram follows once every method has picked.</p>;
  const sets = jobs.flatMap(({ value: picks }, index): PickSet[] => {
    if (!picks) return [];
    const color = palette.value.classes[index] as string;
    return [{ label: methodTerms[picks.method].name, color, names: new Set(namesOf(picks)) }];
  });
  return <>{sets.length > 1 && <Overlap sets={sets} />}</>;
}

export function SelectView(): JSX.Element {
  return (
    <>
      <ViewHeading
        title="Which columns to keep"
        hint="Forward selection adds the column that most improves a prediction, until none does."
      >
        <CountToPick />
        <CodeButton code={selectionCode} />
      </ViewHeading>
      <JobView job={forward} doing="Adding columns one by one">
        {(picks) => <Forward picks={picks} />}
      </JobView>
      <ViewHeading
        title="What other methods pick"
        hint="A score judges each column alone. The other methods also weigh what the columns share."
      />
      <div class="selection">
        <div class="methods">
          {pickers.map((picker, index) => (
            <MethodCard picker={picker} index={index} />
          ))}
        </div>
        <Agreement />
      </div>
    </>
  );
}
