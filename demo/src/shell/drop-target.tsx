import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { loadFile, loadText } from '../state/loading.js';

const holdsFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes('Files') ?? false;

function paste({ target, clipboardData }: ClipboardEvent): void {
  if (target instanceof Element && target.matches('textarea, input:not([type=checkbox])')) return;
  // A spreadsheet offers its cells both as text and as a picture. One line is no table.
  const text = clipboardData?.getData('text/plain') ?? '';
  if (/[\r\n]/.test(text.trim())) loadText(text);
  else loadFile(clipboardData?.files[0]);
}

/** Makes the whole page take a dropped file or pasted cells. */
export function DropTarget(): JSX.Element {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const over = (event: DragEvent): void => {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      isOver.value = event.type === 'dragover' || event.relatedTarget !== null;
      if (event.type === 'drop') loadFile(event.dataTransfer?.files[0]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, over, controller);
    document.addEventListener('paste', paste, controller);
    return () => controller.abort();
  }, []);
  return (
    <div class="drop-veil" hidden={!isOver.value}>
      Drop the file to rank its columns
    </div>
  );
}
