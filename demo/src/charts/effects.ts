import { dot, rect, ruleX, ruleY, text } from '@observablehq/plot';
import type { Description } from '../state/column.js';
import { amount, compact, counted, percent } from '../text/format.js';
import { sum } from './classes.js';
import { draw, widthOf } from './draw.js';
import { levelAxis, valueOf, type Level } from './levels.js';
import { palette } from './palette.js';

/** The rate or mean in each bin or label, with its interval, against that of all the rows. */
export function effectPlot(
  levels: readonly Level[],
  { overall = {}, flags, positive }: Description,
  width: number,
  { accent, neutral } = palette.value,
): SVGSVGElement {
  const isRate = positive !== undefined;
  const usual = valueOf(overall) ?? 0;
  const finite = levels.flatMap((level) => valueOf(level) ?? []).filter(Number.isFinite);
  const [least, most] = [Math.min(usual, ...finite), Math.max(usual, ...finite)];
  const show = (value: number): string => (isRate ? percent(value) : amount(value, most - least));
  const rows = levels.map((level, row) => {
    const value = valueOf(level) ?? NaN;
    const [low, high] = level.interval ?? [NaN, NaN];
    const size = counted(sum(level.counts), 'row');
    const figure = Number.isNaN(value) ? '' : show(value);
    const range = Number.isFinite(high - low)
      ? ` (95% interval ${show(low)} to ${show(high)})`
      : '';
    return {
      row,
      value,
      low,
      high,
      size,
      figure,
      title: `${level.label}: ${figure}${range}, in ${size}`,
    };
  });
  // A label of two rows has an interval as wide as the scale, which must not flatten the others.
  const room = 0.6 * (most - least) || Math.abs(usual) || 1;
  const ends = rows.flatMap(({ low, high }) => [low, high]).filter(Number.isFinite);
  const from = isRate ? 0 : Math.max(Math.min(least, ...ends), least - room);
  const to = Math.min(Math.max(most, ...ends), most + room);
  const { marks: axis, marginLeft } = levelAxis(levels, width);
  const figureRoom = widthOf(rows.map(({ figure }) => figure));
  const marginRight = figureRoom + widthOf(rows.map(({ size }) => size));
  const color = flags.includes('weak') ? neutral : accent;
  const beside = { y: 'row', frameAnchor: 'right', textAnchor: 'end' } as const;
  return draw({
    width,
    height: 24 * levels.length + 44,
    marginTop: 20,
    marginBottom: 24,
    marginLeft,
    marginRight,
    x: {
      domain: [from, to],
      clamp: true,
      inset: 5,
      label: null,
      grid: true,
      ticks: Math.max(3, (width - marginLeft - marginRight) / 64),
      tickFormat: (x: number) => (isRate ? `${Number((100 * x).toPrecision(6))}%` : compact(x)),
    },
    y: { domain: [levels.length - 0.5, -0.5], label: null },
    marks: [
      ...axis,
      ruleX([usual], { strokeDasharray: '3 3', strokeOpacity: 0.7, insetTop: -4 }),
      text([usual], {
        x: usual,
        text: () => `all rows: ${show(usual)}`,
        frameAnchor: 'top',
        dy: -17,
      }),
      ruleY(rows, {
        y: 'row',
        x1: 'low',
        x2: 'high',
        stroke: color,
        strokeWidth: 3,
        strokeOpacity: 0.45,
        strokeLinecap: 'round',
      }),
      dot(rows, { y: 'row', x: 'value', fill: color, r: 4 }),
      text(rows, { ...beside, text: 'figure', dx: figureRoom, fontWeight: 600 }),
      text(rows, { ...beside, text: 'size', dx: marginRight, fillOpacity: 0.7 }),
      rect(rows, {
        y1: ({ row }: { row: number }) => row - 0.5,
        y2: ({ row }: { row: number }) => row + 0.5,
        insetLeft: 1 - marginLeft,
        insetRight: -2 - marginRight,
        fillOpacity: 0,
        rx: 4,
        title: 'title',
      }),
    ],
  });
}
