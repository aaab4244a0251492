import { areaY, dot, line, text } from '@observablehq/plot';
import type { Picks } from '../state/selection.js';
import { percent } from '../text/format.js';
import { draw } from './draw.js';
import { palette } from './palette.js';

/** How much of the target the first one, two, three picks explain. */
export function explainedCurve({ features }: Picks, width: number): SVGSVGElement {
  const { accent, surface } = palette.value;
  const steps = features.map(({ attribute, explained = 0 }, i) => ({
    count: i + 1,
    explained,
    title: `${i === 0 ? attribute : `With ${attribute}, ${i + 1} columns`}: ${percent(explained)}`,
  }));
  const curve = [{ count: 0, explained: 0 }, ...steps];
  const stride = Math.ceil((48 * curve.length) / width);
  const place = { x: 'count', y: 'explained' };
  return draw({
    width,
    height: 250,
    marginTop: 22,
    marginRight: 20,
    marginBottom: 40,
    x: {
      label: 'Columns',
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: [...curve.keys()].filter((count) => count % stride === 0),
      tickFormat: 'd',
    },
    y: { label: null, grid: true, nice: true, ticks: 5, tickSize: 0, tickFormat: '~%' },
    marks: [
      areaY(curve, { ...place, fill: accent, fillOpacity: 0.1 }),
      line(curve, { ...place, stroke: accent, strokeWidth: 2 }),
      dot(steps, { ...place, r: 5, fill: accent, stroke: surface, title: 'title' }),
      text(
        steps.filter(({ count }) => (steps.length - count) % stride === 0),
        { ...place, text: ({ explained }: { explained: number }) => percent(explained), dy: -13 },
      ),
    ],
  });
}
