import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, CopyButton } from './controls.js';

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="heading">
        <h2>{title}</h2>
        <Button look="quiet" icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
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
