import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from './controls.js';
import { Dialog } from './dialog.js';

function CopyButton({ text, label }: { text: string; label: string }): JSX.Element {
  const last = useSignal<{ text: string; worked: boolean }>();
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text);
  const note = (worked: boolean) => () => (last.value = { text, worked });
  const worked = last.value?.text === text ? last.value.worked : undefined;
  return (
    <Button
      icon={worked ? 'check' : 'copy'}
      onClick={() => void copy().then(note(true), note(false))}
    >
      {worked === undefined ? label : worked ? 'Copied' : 'Select it to copy'}
    </Button>
  );
}

export function Listing({ name, text }: { name: string; text: string }): JSX.Element {
  return (
    <>
      <pre role="region" aria-label={`The ${name}`} tabIndex={0}>
        {text}
      </pre>
      <div class="actions">
        <CopyButton text={text} label={`Copy ${name}`} />
      </div>
    </>
  );
}

export function CodeButton({ code }: { code: () => string }): JSX.Element {
  const isOpen = useSignal(false);
  return (
    <>
      <Button look="quiet" icon="code" onClick={() => (isOpen.value = true)}>
        Code
      </Button>
      {isOpen.value && (
        <Dialog title="This view in code" onClose={() => (isOpen.value = false)}>
          <Listing name="code" text={code()} />
        </Dialog>
      )}
    </>
  );
}
