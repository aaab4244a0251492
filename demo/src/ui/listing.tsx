import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from './controls.js';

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

/** A longer line, such as a list of 20,000 names, would stall the page to lay out. */
const overlongLine = /^(.{2000}).+$/gm;

interface Props {
  name: string;
  text: string;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Listing({ name, text, children }: Props): JSX.Element {
  return (
    <>
      <pre role="region" aria-label={`The ${name}`} tabIndex={0}>
        {text.replace(overlongLine, '$1… (the button copies all of it)')}
      </pre>
      <div class="actions">
        <CopyButton text={text} label={`Copy ${name}`} />
        {children}
      </div>
    </>
  );
}
