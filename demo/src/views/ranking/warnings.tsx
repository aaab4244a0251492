import type { JSX } from 'preact';
import type { Dataset } from '../../state/dataset.js';
import { wholeRanking } from '../../state/ranking.js';
import { target } from '../../state/settings.js';
import { dismissed, view } from '../../state/view.js';
import { counted } from '../../text/format.js';
import { Button } from '../../ui/controls.js';
import { Findings } from '../data/finding.js';

const mostShown = 2;

/** The first few warnings, the target's first. The Data view has all of the reader's. */
export function Warnings({ dataset }: { dataset: Dataset }): JSX.Element {
  const warnings = (wholeRanking.shown ?? dataset.table).warnings
    // The rows' badges already say which columns are identifiers.
    .filter(({ code, message }) => code !== 'identifier' && !dismissed.value.has(message))
    .sort((a, b) => Number(b.column === target.value) - Number(a.column === target.value));
  const dismiss = (): void => {
    dismissed.value = new Set([...dismissed.value, ...warnings.map(({ message }) => message)]);
  };
  return (
    <Findings findings={warnings.slice(0, mostShown)} reading={dataset}>
      <div class="actions">
        {warnings.length > mostShown && (
          <Button look="quiet" onClick={() => (view.value = 'data')}>
            See {counted(warnings.length - mostShown, 'more warning')}
          </Button>
        )}
        <Button look="quiet" icon="close" onClick={dismiss}>
          Hide warnings
        </Button>
      </div>
    </Findings>
  );
}
