import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Tone } from '../text/glossary.js';
import { Icon } from './icon.js';

/** One that tells of a failure scrolls into view. */
export function Notice(props: { tone: Tone; children: ComponentChildren }): JSX.Element {
  const { tone, children } = props;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (tone === 'danger') box.current?.scrollIntoView({ block: 'nearest' });
  }, [tone]);
  return (
    <div ref={box} class={`notice ${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon name={tone === 'quiet' ? 'info' : 'warning'} />
      <div class="notice-body">{children}</div>
    </div>
  );
}
