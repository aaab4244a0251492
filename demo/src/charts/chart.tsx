import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/controls.js';
import { download, fileName } from '../ui/download.js';
import { useSize } from '../ui/use-size.js';
import type { ClassColors } from './classes.js';
import { palette, type Swatch } from './palette.js';
import { Readout } from './readout.js';
import { standaloneSvg } from './standalone-svg.js';

export function Legend({ colors: { legend, isRamp } }: { colors: ClassColors }): JSX.Element {
  if (isRamp && legend.length > 3) {
    return (
      <p class="ramp legend">
        {legend[0]?.label}
        <span>
          {legend.map(({ label, color }) => (
            <i title={label} style={{ background: color }} />
          ))}
        </span>
        {legend.at(-1)?.label}
      </p>
    );
  }
  return (
    <ul class="legend">
      {legend.map(({ label, color }) => (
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
  /** What is drawn. */
  of: unknown;
  /** How to read it. With one, its marks can be read by touch and by keyboard too. */
  hint?: string;
}

/** An SVG drawing under its caption, with a button that saves it. */
export function Figure(props: FigureProps & { children: ComponentChildren }): JSX.Element {
  const { name, title, legend, caption, of, hint, children } = props;
  const figure = useRef<HTMLElement>(null);
  const save = (): void => {
    const svg = figure.current?.querySelector<SVGSVGElement>('div[role=img] svg');
    if (svg) download(fileName(`${name}.svg`), [standaloneSvg(svg, title, legend)]);
  };
  return (
    <figure ref={figure}>
      <figcaption class="heading">
        <div>{caption}</div>
        <Button look="quiet" icon="download" label={`Save as SVG: ${title}`} onClick={save}>
          SVG
        </Button>
      </figcaption>
      {hint ? (
        <Readout title={title} of={of} hint={hint}>
          {children}
        </Readout>
      ) : (
        <div role="img" aria-label={title}>
          {children}
        </div>
      )}
    </figure>
  );
}

let lastTurn = Promise.resolve();

/** Each chart is drawn in a frame of its own, so that several do not add up to a stall. */
function nextTurn(): Promise<void> {
  const afterFrame = (): Promise<void> =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (lastTurn = lastTurn.then(afterFrame));
}

/** It is drawn again when `of`, its width or the theme changes. */
export function Chart(
  props: FigureProps & { draw: (width: number) => SVGSVGElement },
): JSX.Element {
  const { draw, ...figure } = props;
  const canvas = useRef<HTMLDivElement>(null);
  const width = useSize(canvas, 'width');
  const [drawn, setDrawn] = useState<unknown>();
  useEffect(() => {
    if (width === 0) return undefined;
    let isWanted = true;
    void nextTurn().then(() => {
      if (!isWanted) return;
      canvas.current?.replaceChildren(draw(width));
      setDrawn(() => figure.of);
    });
    return () => void (isWanted = false);
  }, [figure.of, width, palette.value]);
  return (
    <Figure {...figure}>
      <div ref={canvas} class="canvas" aria-busy={drawn !== figure.of} />
    </Figure>
  );
}
