import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { samples } from '../samples/index.js';
import { load, loadText } from '../state/loading.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { OpenFile } from './open-file.js';

/** For a phone, which has no key to paste with. */
function PasteButton(): JSX.Element {
  const isOpen = useSignal(false);
  const text = useSignal('');
  const read = (): void => {
    isOpen.value = false;
    loadText(text.value);
  };
  return (
    <>
      <Button icon="copy" onClick={() => (isOpen.value = true)}>
        Paste cells
      </Button>
      {isOpen.value && (
        <Dialog title="Paste a table" onClose={() => (isOpen.value = false)}>
          <textarea
            aria-label="The table's text"
            placeholder="CSV text, or cells from a spreadsheet"
            rows={10}
            autofocus
            value={text.value}
            onInput={({ currentTarget }) => (text.value = currentTarget.value)}
          />
          <div class="actions">
            <Button look="primary" disabled={!text.value.trim()} onClick={read}>
              Rank its columns
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h1>Which columns matter?</h1>
      <p class="lead">
        See what drives a target, with chance taken off and IDs, leaks and duplicates flagged.
      </p>
      <div class="drop-zone">
        <h2>Drop a CSV anywhere on this page</h2>
        <div class="actions">
          <OpenFile look="primary">Choose a file</OpenFile>
          <PasteButton />
        </div>
        <p class="hint">
          <Icon name="lock" /> It is read in this page, and never leaves your machine.
        </p>
      </div>
      <h2 class="eyebrow">Or try a sample</h2>
      <div class="samples">
        {samples.map((sample) => (
          <button type="button" class="card" onClick={() => void load(sample)}>
            <strong>{sample.title}</strong>
            <span class="shape">{sample.shape}</span>
            <span class="hint">{sample.summary}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
