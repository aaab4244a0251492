import type { Warning } from 'infogain';
import type { ComponentChildren, JSX } from 'preact';
import type { Dataset, Reading } from '../../state/dataset.js';
import { reread } from '../../state/loading.js';
import { groups } from '../../state/settings.js';
import {
  isReadingOption,
  optionsIn,
  plainWords,
  remedyFor,
  type Found,
} from '../../text/messages.js';
import { Button } from '../../ui/controls.js';
import { Notice } from '../../ui/notice.js';
import { KindSelect } from './kind-select.js';
import { ReadingControl } from './reading-control.js';

interface Props {
  finding: Found;
  reading: Reading & Partial<Dataset>;
}

/** For each option that a message names, a button that takes its advice, or else the control. */
export function Remedies({ finding, reading }: Props): JSX.Element {
  const { message, column } = finding;
  const named = optionsIn(message);
  const kind = reading.table?.columns.find(({ name }) => name === column)?.kind;
  return (
    <>
      {[...named.keys()].filter(isReadingOption).map((option) => {
        const remedy = remedyFor(finding, option, reading.options);
        // An encoding is only ever a guess, so the others stay at hand.
        const hasControl = !remedy || option === 'encoding';
        return (
          <>
            {remedy && (
              <Button onClick={() => reread(reading, remedy.changes)}>{remedy.label}</Button>
            )}
            {hasControl && (
              <ReadingControl
                option={option === 'missing' ? 'alsoMissing' : option}
                reading={reading}
              />
            )}
          </>
        );
      })}
      {named.has('groups') && (
        <Button onClick={() => (groups.value = false)}>The rows are independent</Button>
      )}
      {column !== undefined && named.has('types') && (
        <KindSelect reading={reading} name={column} kind={kind} showsLabel />
      )}
    </>
  );
}

interface ListProps {
  findings: readonly Warning[];
  reading: Dataset;
  /** What follows the list. */
  children?: ComponentChildren;
}

export function Findings({ findings, reading, children }: ListProps): JSX.Element | null {
  if (findings.length === 0) return null;
  return (
    <div class="findings" role="group" aria-label="Warnings">
      {findings.map((finding) => (
        <Notice key={finding.message} tone="caution">
          <p>{plainWords(finding.message)}</p>
          <Remedies finding={finding} reading={reading} />
        </Notice>
      ))}
      {children}
    </div>
  );
}
