import type { JSX } from 'preact';
import { Button } from '../../ui/controls.js';
import { fileName } from '../../ui/download.js';
import { useSaving, type Make } from '../../ui/use-saving.js';

interface Props {
  title: string;
  /** Of the file's name, such as `ranking.csv`. */
  ending: string;
  hint: string;
  /** Only if there is known to be nothing to save. A result that is pending is waited for. */
  disabled?: boolean;
  make: Make;
}

/** One file to take away. A large one shows its progress, and can be cancelled. */
export function Download({ title, ending, hint, disabled, make }: Props): JSX.Element {
  const [save, status] = useSaving();
  const format = ending.replace(/.*\./, '').toUpperCase();
  return (
    <li class="download">
      <div class="heading">
        <div>
          <h4>{title}</h4>
          <p class="hint">{hint}</p>
        </div>
        <Button
          icon="download"
          label={`${title} as ${format}`}
          disabled={disabled}
          onClick={() => save(fileName(ending), make)}
        >
          {format}
        </Button>
      </div>
      {status}
    </li>
  );
}
