import type { JSX } from 'preact';
import { palette } from '../../charts/palette.js';
import { selectionCode } from '../../export/code.js';
import {
  k,
  pickers,
  picksOwnCount,
  type Method,
  type Picker,
  type Picks,
} from '../../state/selection.js';
import { openColumn } from '../../state/view.js';
import { decimal } from '../../text/format.js';
import { methodTerms } from '../../text/glossary.js';
import { JobView } from '../../ui/job-view.js';
import { CodeButton } from '../../ui/listing.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CountToPick, MethodSelect } from './method-select.js';
import { Overlap, type PickSet } from './overlap.js';

const labels = ['Method to export', 'Second method', 'Third method'];

function PickList({ picks, method }: { picks: Picks; method: Method }): JSX.Element {
  const { length } = picks.names;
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
      {picksOwnCount(method) && length > 0 && <p class="hint">It decides how many to pick.</p>}
      {(length === 0 || (!picksOwnCount(method) && length < k.value)) && (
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
            {(picks) => <PickList picks={picks} method={method} />}
          </JobView>
        </>
      )}
    </div>
  );
}

export function SelectView(): JSX.Element {
  const sets = pickers.flatMap(({ method, picks }, index): PickSet[] => {
    if (!method.value || !picks.shown) return [];
    const color = palette.value.classes[index] as string;
    return [{ label: methodTerms[method.value].name, color, names: new Set(picks.shown.names) }];
  });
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
        {sets.length > 1 && <Overlap sets={sets} />}
      </div>
    </>
  );
}
