import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { samples } from '../samples/index.js';
import { loadText, open } from '../state/loading.js';
import { Button } from '../ui/controls.js';
import { DialogButton } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { OpenFile } from './open-file.js';

/** For a phone, which has no key to paste with. */
function PasteForm({ close }: { close: () => void }): JSX.Element {
  const text = useSignal('');
  const read = (): void => {
    close();
    loadText(text.value);
  };
  return (
    <>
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
    </>
  );
}

/** The build puts them in the page. */
const licences = (): string =>
  document.querySelector<HTMLTemplateElement>('#licences')?.content.textContent ?? '';

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h1>Which columns matter?</h1>
      <p class="lead">
        See what drives a target, with chance taken off and IDs, leaks and duplicates flagged.
      </p>
      <div class="drop-zone">
        <div>
          <h2>Drop a table anywhere on this page</h2>
          <p class="hint">CSV, Excel, Parquet, Arrow or JSON, gzipped or not</p>
        </div>
        <div class="actions">
          <OpenFile look="primary">Choose a file</OpenFile>
          <DialogButton icon="copy" text="Paste cells" title="Paste a table">
            {(close) => <PasteForm close={close} />}
          </DialogButton>
        </div>
        <p class="hint">
          <Icon name="lock" /> It is read in this page, and never leaves your machine.
        </p>
      </div>
      <h2 class="eyebrow">Or try a sample</h2>
      <div class="samples">
        {samples.map((sample) => (
          <button type="button" class="card" onClick={() => open(sample)}>
            <strong>{sample.title}</strong>
            <span class="shape">{sample.shape}</span>
            <span class="hint">{sample.summary}</span>
          </button>
        ))}
      </div>
      <DialogButton look="quiet" text="Licences" title="Licences">
        {() => <pre tabIndex={0}>{licences()}</pre>}
      </DialogButton>
    </div>
  );
}
