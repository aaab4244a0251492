import { gridY, rectY, ruleX, ruleY, text } from '@observablehq/plot';
import type { Description } from '../state/column.js';
import { compact, counted, isoDate } from '../text/format.js';
import type { ClassColors } from './classes.js';
import { draw, widthOf } from './draw.js';
import { palette } from './palette.js';

type Histogram = NonNullable<Description['histogram']>;

const mostCutsDrawn = 200;

/** Whether its values span a range that a scale can hold. */
export function isDrawable({ edges }: Histogram): boolean {
  return Number.isFinite((edges.at(-1) as number) - (edges[0] as number));
}

const week = 7 * 86_400_000;

const dateFormat = (span: number) => (time: number) =>
  isoDate(new Date(time))
    .slice(0, span > week ? 10 : 16)
    .replace('T', ' ');

/** Six digits, and more where the values lie close together far from zero. */
function numberFormat(low: number, high: number): (value: number) => string {
  const shared = Math.log10(Math.max(-low, high) / (high - low));
  const digits = Math.min(17, Math.max(6, Math.ceil(shared) + 3));
  return (value) => compact(Number(value.toPrecision(digits)));
}

/** The cuts whose labels fit side by side, given a value's place in pixels. */
function labelled(
  cuts: number[],
  place: (cut: number) => number,
  show: (cut: number) => string,
): number[] {
  let free = -Infinity;
  return cuts.filter((cut) => {
    const half = widthOf([show(cut)]) / 2;
    if (place(cut) - half < free) return false;
    free = place(cut) + half - 4;
    return true;
  });
}

/** A column's values by class, with its cuts. */
export function histogram(
  { kind, cuts = [] }: Description,
  { edges, counts }: Histogram,
  colors: ClassColors,
  width: number,
): SVGSVGElement {
  const [low, high] = [edges[0] as number, edges.at(-1) as number];
  const show = kind === 'date' ? dateFormat(high - low) : numberFormat(low, high);
  const bars = counts.flatMap((byClass, bar) =>
    colors.stack(byClass).map((part) => ({ ...part, from: edges[bar], to: edges[bar + 1] })),
  );
  // More lines than this would be a solid block.
  const lines = cuts.length > mostCutsDrawn ? [] : cuts.filter((cut) => cut >= low && cut <= high);
  const place = (cut: number): number => ((cut - low) / (high - low)) * (width - 50);
  const tickRoom = Math.max(80, kind === 'date' ? 0 : 1.5 * widthOf([show(low), show(high)]));
  return draw({
    width,
    height: 200,
    marginTop: 22,
    marginLeft: 38,
    marginRight: 12,
    marginBottom: kind === 'date' ? 34 : 24,
    x: {
      type: kind === 'date' ? 'utc' : 'linear',
      label: null,
      ticks: width / tickRoom,
      ...(kind !== 'date' && { tickFormat: show }),
    },
    y: { label: null, ticks: 4, tickSize: 0, tickFormat: (n: number) => (n % 1 ? '' : compact(n)) },
    color: { type: 'identity' },
    marks: [
      gridY({ ticks: 4 }),
      rectY(bars, {
        x1: 'from',
        x2: 'to',
        y: 'count',
        fill: 'color',
        insetLeft: 0.5,
        insetRight: 0.5,
        title: ({ label, count }: (typeof bars)[number]) => `${label}: ${counted(count, 'row')}`,
      }),
      ruleY([0], { strokeOpacity: 0.4 }),
      ruleX(lines, { stroke: palette.value.surface, strokeWidth: 3, strokeOpacity: 0.7 }),
      ruleX(lines, { strokeDasharray: '4 3', strokeWidth: 1.25, insetTop: -4 }),
      text(labelled(lines, place, show), {
        x: (cut: number) => cut,
        text: show,
        frameAnchor: 'top',
        dy: -17,
        fontWeight: 600,
      }),
    ],
  });
}
