import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../ui/controls.js';
import { useSize } from '../ui/use-size.js';
import { palette, type Swatch } from './palette.js';
import { saveSvg } from './save-svg.js';

export function Legend({ swatches }: { swatches: readonly Swatch[] }): JSX.Element {
  return (
    <ul class="legend">
      {swatches.map(({ label, color }) => (
        <li>
          <span class="swatch" style={{ background: color }} />
          <span class="name">{label}</span>
        </li>
      ))}
    </ul>
  );
}

interface FigureProps {
  /** For the saved file. */
  name: string;
  /** For the saved file, and for those who cannot see the chart. */
  title: string;
  /** For the saved file. */
  legend?: readonly Swatch[];
  caption: ComponentChildren;
}

/** An SVG drawing under its caption, with a button that saves it. */
export function Figure(props: FigureProps & { children: ComponentChildren }): JSX.Element {
  const { name, title, legend, caption, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const save = (): void => {
    const svg = frame.current?.querySelector('svg');
    if (svg) saveSvg(name, svg, title, legend);
  };
  return (
    <figure>
      <figcaption class="heading">
        <div>{caption}</div>
        <Button look="quiet" icon="download" label={`Save as SVG: ${title}`} onClick={save}>
          SVG
        </Button>
      </figcaption>
      <div ref={frame} role="img" aria-label={title}>
        {children}
      </div>
    </figure>
  );
}

interface ChartProps extends FigureProps {
  /** It is drawn again when this, its width or the theme changes. */
  of: unknown;
  draw: (width: number) => SVGSVGElement;
}

export function Chart({ of, draw, ...figure }: ChartProps): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const width = useSize(canvas, 'width');
  useEffect(() => {
    if (width === 0) return undefined;
    // In a task of its own, so that several charts do not add up to a stall.
    const timer = setTimeout(() => canvas.current?.replaceChildren(draw(width)));
    return () => clearTimeout(timer);
  }, [of, width, palette.value]);
  return (
    <Figure {...figure}>
      <div ref={canvas} class="canvas" />
    </Figure>
  );
}
