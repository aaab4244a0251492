import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Tone } from '../text/glossary.js';
import { Button } from './controls.js';
import { Icon } from './icon.js';

interface Props {
  tone: Tone;
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** One that tells of a failure scrolls into view. */
export function Notice({ tone, onDismiss, children }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (tone === 'danger') box.current?.scrollIntoView({ block: 'nearest' });
  }, [tone]);
  return (
    <div ref={box} class={`notice ${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon name={tone === 'quiet' ? 'info' : 'warning'} />
      <div class="notice-body">{children}</div>
      {onDismiss && <Button look="quiet" icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
