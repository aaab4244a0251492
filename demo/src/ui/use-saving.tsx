import { useSignal } from '@preact/signals';
import type { Progress, RunOptions } from 'infogain';
import type { JSX } from 'preact';
import { dataset, holding, type Dataset } from '../state/dataset.js';
import { errorWords } from '../text/messages.js';
import { download } from './download.js';
import { Notice } from './notice.js';
import { ProgressBar } from './progress.js';

/** Makes a file's content. It reads the page's settings before its first pause, and never after. */
export type Make = (run: RunOptions) => Promise<BlobPart[]> | BlobPart[];

/** Gives a function that makes and saves a file, and the view of its progress or failure. */
export function useSaving(): [save: (name: string, make: Make) => void, status: JSX.Element] {
  const running = useSignal<AbortController>();
  const progress = useSignal<Progress>();
  const failure = useSignal<Error>();
  const save = async (name: string, make: Make): Promise<void> => {
    if (running.value) return;
    const { signal } = (running.value = new AbortController());
    progress.value = failure.value = undefined;
    try {
      const making = make({ signal, onProgress: (step) => (progress.value = step) });
      download(name, await holding((dataset.value as Dataset).table, Promise.resolve(making)));
    } catch (error) {
      if (!signal.aborted) failure.value = error as Error;
    }
    running.value = undefined;
  };
  const status = (
    <>
      {running.value && (
        <ProgressBar label="Writing" progress={progress} onCancel={() => running.value?.abort()} />
      )}
      {failure.value && (
        <Notice tone="danger">
          <p>{errorWords(failure.value)}</p>
        </Notice>
      )}
    </>
  );
  return [(name, make) => void save(name, make), status];
}
