import { useSignal } from '@preact/signals';
import { engineInfo } from 'infogain';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { counted } from '../text/format.js';
import { errorWords } from '../text/messages.js';

/** Asking also starts the engine, so that it is ready before the first file. */
export function Threads(): JSX.Element {
  const status = useSignal({ text: 'Starting…', detail: '' });
  useEffect(() => {
    engineInfo().then(
      ({ threads, reason, version }) => {
        const detail = reason ?? `infogain ${version}, in WebAssembly on this machine`;
        status.value = { text: counted(threads, 'thread'), detail };
      },
      (error: Error) => (status.value = { text: 'No engine', detail: errorWords(error) }),
    );
  }, []);
  return (
    <span class="threads" title={status.value.detail}>
      {status.value.text}
    </span>
  );
}
