import type { ReadonlySignal } from '@preact/signals';
import type { Progress } from 'infogain';
import type { JSX } from 'preact';
import { Button } from './controls.js';

interface Props {
  label: string;
  progress: ReadonlySignal<Progress | undefined>;
  onCancel: () => void;
}

/** It fades in late, so that quick work shows nothing. */
export function ProgressBar({ label, progress, onCancel }: Props): JSX.Element {
  const { done = 0, total = 0 } = progress.value ?? {};
  return (
    <div class="progress">
      <span class="name" role="status">
        {label}
      </span>
      {total > 0 ? (
        <progress key="known" aria-label={label} value={done} max={total} />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
      <span class="number">{total > 0 && `${Math.floor((100 * done) / total)}%`}</span>
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}
