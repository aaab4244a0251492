import type { JSX } from 'preact';
import { palette } from '../../charts/palette.js';
import { selectionCode } from '../../export/code.js';
import { namesOf, pickers, type Picker, type Picks } from '../../state/selection.js';
import { openColumn } from '../../state/view.js';
import { decimal } from '../../text/format.js';
import { methodTerms } from '../../text/glossary.js';
import { JobView } from '../../ui/job-view.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CodeButton } from '../export/code.js';
import { CountToPick, MethodSelect } from './method-select.js';
import { Overlap, type PickSet } from './overlap.js';

const labels = ['Method to export', 'Second method', 'Third method'];

function PickList({ picks }: { picks: Picks }): JSX.Element {
  const { length } = picks.features;
  return (
    <>
      <ol class="picks">
        {picks.features.map(({ attribute, importance }) => (
          <li>
            <button
              type="button"
              class="name link"
              title={attribute}
              onClick={() => openColumn(attribute)}
            >
              {attribute}
            </button>
            <span class="number">{decimal(importance)}</span>
          </li>
        ))}
      </ol>
      {!picks.wanted && length > 0 && <p class="hint">It decides how many to pick.</p>}
      {length < (picks.wanted ?? 1) && (
        <p class="hint">It finds no {length > 0 && 'other '}column to pick.</p>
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
          <JobView job={picker.picks} doing="Picking">
            {(picks) => picks.method === method && <PickList picks={picks} />}
          </JobView>
        </>
      )}
    </div>
  );
}

/** It waits until every method has its picks for the present settings. */
function Agreement(): JSX.Element {
  if (pickers.some(({ picks }) => picks.status === 'pending'))
    return <p class="card overlap hint">The diagram follows once every method has picked.</p>;
  const sets = pickers.flatMap(({ picks: { value: picks } }, index): PickSet[] => {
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
        hint="A score judges each column alone. The other methods also weigh what the columns share."
      >
        <CountToPick />
        <CodeButton code={selectionCode} />
      </ViewHeading>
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
