import type { Table } from 'infogain';
import type { JSX } from 'preact';
import type { Dataset } from '../../state/dataset.js';
import { counted } from '../../text/format.js';
import { optionLabels, type ReadingOption } from '../../text/options.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { Findings } from './finding.js';
import { Preview } from './preview.js';
import { ReadingControl } from './reading-control.js';

const mostWarnings = 30;

const everyOption = Object.keys(optionLabels) as ReadingOption[];

/** The options that make a difference to a file of this format. */
function optionsFor({ format }: Table): ReadingOption[] {
  const except = (...unfit: ReadingOption[]): ReadingOption[] =>
    everyOption.filter((option) => !unfit.includes(option));
  if (format === 'csv') return except('sheet');
  if (format === 'xlsx') return except('sheet', 'delimiter', 'encoding');
  const ofCells: ReadingOption[] = ['transpose', 'decimal', 'dateOrder', 'alsoMissing', 'missing'];
  return format === 'json' ? [...ofCells, 'encoding'] : ofCells;
}

export function DataView({ dataset }: { dataset: Dataset }): JSX.Element {
  const { warnings } = dataset.table;
  return (
    <>
      <ViewHeading
        title="How the table was read"
        hint="Change a column's kind or a reading option, and every view follows."
      />
      {dataset.source.content !== undefined && (
        <div class="card reading" role="group" aria-label="Reading options">
          {optionsFor(dataset.table).map((option) => (
            <ReadingControl option={option} reading={dataset} />
          ))}
        </div>
      )}
      <Findings findings={warnings.slice(0, mostWarnings)} reading={dataset}>
        {warnings.length > mostWarnings && (
          <p class="hint">And {counted(warnings.length - mostWarnings, 'more warning')}.</p>
        )}
      </Findings>
      <Preview dataset={dataset} />
    </>
  );
}
