import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

const steps: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

interface Props {
  /** For those who cannot see the drawing. */
  title: string;
  /** What is drawn. When it changes, the readout is cleared. */
  of: unknown;
  /** What stands there while no mark is read. */
  hint: string;
  children: ComponentChildren;
}

/**
 * Shows the tooltip of a drawing's mark as text under it: of the one that is pointed at or tapped,
 * or reached with the arrow keys.
 */
export function Readout({ title, of, hint, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const mark = useSignal<Element>();
  const marks = (): Element[] => [...(frame.current?.querySelectorAll(':has(> title)') ?? [])];
  const read = (next?: Element): void => {
    mark.value?.classList.remove('read');
    next?.classList.add('read');
    mark.value = next;
  };
  const point = ({ target }: Event): void =>
    read((target as Element).closest(':has(> title)') ?? undefined);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const all = marks();
    const at = mark.value ? all.indexOf(mark.value) + step : 0;
    read(all.at(at % all.length));
  };
  useEffect(() => read(), [of]);
  return (
    <>
      <div
        ref={frame}
        role="img"
        aria-label={title}
        tabIndex={0}
        onPointerOver={point}
        onKeyDown={onKeyDown}
      >
        {children}
      </div>
      <p class="readout hint" role="status">
        {mark.value?.querySelector('title')?.textContent ?? hint}
      </p>
    </>
  );
}
