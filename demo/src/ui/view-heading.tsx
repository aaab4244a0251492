import type { ComponentChildren, JSX } from 'preact';

interface Props {
  title: string;
  hint: string;
  /** The view's own controls. */
  children?: ComponentChildren;
}

export function ViewHeading({ title, hint, children }: Props): JSX.Element {
  return (
    <div class="heading view-heading">
      <div>
        <h2>{title}</h2>
        <p class="hint">{hint}</p>
      </div>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}
