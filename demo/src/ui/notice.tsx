import type { ComponentChildren, JSX } from 'preact';
import type { Tone } from '../text/glossary.js';
import { Icon } from './icon.js';

export function Notice({
  tone,
  children,
}: {
  tone: Tone;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon name="warning" />
      <div class="notice-body">{children}</div>
    </div>
  );
}
