import type { JSX } from 'preact';
import type { Dataset } from '../../state/dataset.js';
import { counted } from '../../text/format.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { Findings } from './finding.js';
import { Preview } from './preview.js';
import { readingControls } from './reading-controls.js';

const mostWarnings = 30;

export function DataView({ dataset }: { dataset: Dataset }): JSX.Element {
  const { warnings } = dataset.table;
  return (
    <>
      <ViewHeading
        title="How the table was read"
        hint="Change a column's kind or a reading option, and every view follows."
      />
      {dataset.source.isCsv && (
        <div class="card reading" role="group" aria-label="Reading options">
          {Object.values(readingControls).map((Control) => (
            <Control reading={dataset} />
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
