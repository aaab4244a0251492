import type { ComponentChildren, JSX } from 'preact';
import type { Dataset, Reading } from '../../state/dataset.js';
import { Notice } from '../../ui/notice.js';
import { KindSelect, readingControls } from './reading-controls.js';

/** A warning or an error of the library. */
interface Found {
  message: string;
  column?: string;
}

/** A message names, in backticks, the options that settle it. */
const namesOption = (text: string, option: string): boolean =>
  new RegExp(`\`${option}[\`:]`).test(text);

const options = [...Object.keys(readingControls), 'types'];

/** Less its closing advice to programmers, for which the controls stand. */
function plainWords(message: string): string {
  const sentences = message.split(/(?<=\.) (?=[A-Z])/);
  const isAdvice = (sentence: string, i: number): boolean =>
    i > 0 && options.some((option) => namesOption(sentence, option));
  const advice = sentences.findIndex(isAdvice);
  return (advice < 0 ? message : sentences.slice(0, advice).join(' ')).replace(' in `types`', '');
}

interface Props {
  finding: Found;
  reading: Reading & Partial<Dataset>;
  children?: ComponentChildren;
}

/** What was found, beside the controls that settle it. */
export function Finding({ finding: { message, column }, reading, children }: Props): JSX.Element {
  const controls = Object.entries(readingControls).filter(([name]) => namesOption(message, name));
  const kind = reading.table?.columns.find(({ name }) => name === column)?.kind;
  return (
    <>
      <p>
        {children}
        {plainWords(message)}
      </p>
      {controls.map(([, Control]) => (
        <Control reading={reading} />
      ))}
      {column !== undefined && namesOption(message, 'types') && (
        <KindSelect reading={reading} name={column} kind={kind} showsLabel />
      )}
    </>
  );
}

interface ListProps {
  findings: readonly Found[];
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
          <Finding finding={finding} reading={reading} />
        </Notice>
      ))}
      {children}
    </div>
  );
}
