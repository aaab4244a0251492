import { plot, type PlotOptions } from '@observablehq/plot';

/** Draws with the page's type. Names from a file go in only as text, never as a channel or a key. */
export function draw(options: PlotOptions): SVGSVGElement {
  const style = { fontFamily: 'inherit', fontSize: '11px', overflow: 'visible' };
  const svg = plot({ style, ...options }) as SVGSVGElement;
  // The chart is one image with one label, so its layers need none.
  for (const layer of svg.querySelectorAll('[aria-label]')) layer.removeAttribute('aria-label');
  return svg;
}

/** About how wide the longest of these labels is, in pixels. */
export const widthOf = (labels: readonly string[]): number =>
  12 + 6.4 * Math.max(1, ...labels.map(({ length }) => length));
