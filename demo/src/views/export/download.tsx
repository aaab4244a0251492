import { useSignal } from '@preact/signals';
import type { Progress, RunOptions } from 'infogain';
import type { JSX } from 'preact';
import { Button } from '../../ui/controls.js';
import { Notice } from '../../ui/notice.js';
import { ProgressBar } from '../../ui/progress.js';

interface Props {
  title: string;
  format: string;
  hint: string;
  /** Absent while there is nothing to save. */
  save: ((run: RunOptions) => Promise<void> | void) | undefined;
}

/** One file to take away. A large one shows its progress, and can be cancelled. */
export function Download({ title, format, hint, save }: Props): JSX.Element {
  const running = useSignal<AbortController>();
  const progress = useSignal<Progress>();
  const failure = useSignal<Error>();
  const start = async (): Promise<void> => {
    if (running.value) return;
    const { signal } = (running.value = new AbortController());
    progress.value = failure.value = undefined;
    try {
      await save?.({ signal, onProgress: (step) => (progress.value = step) });
    } catch (error) {
      if (!signal.aborted) failure.value = error as Error;
    }
    running.value = undefined;
  };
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
          disabled={!save}
          onClick={() => void start()}
        >
          {format}
        </Button>
      </div>
      {running.value && (
        <ProgressBar label="Writing" progress={progress} onCancel={() => running.value?.abort()} />
      )}
      {failure.value && (
        <Notice tone="danger">
          <p>{failure.value.message}</p>
        </Notice>
      )}
    </li>
  );
}
