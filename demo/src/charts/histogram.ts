import { gridY, rect, rectY, ruleX, ruleY, text } from '@observablehq/plot';
import type { Description, Histogram } from '../state/column.js';
import { compact, counted, whole } from '../text/format.js';
import { between } from '../text/intervals.js';
import { sum, type ClassColors } from './classes.js';
import { draw, widthOf } from './draw.js';
import { palette } from './palette.js';

type Show = (value: number) => string;
/** A text at a place on the axis, on which bar `i` lies from `i` to `i + 1`. */
type Tick = [place: number, label: string];

const mostCutsDrawn = 200;
const day = 86_400_000;

/** A time without a date is on the first day of 1970. */
function dateFormat(low: number, high: number): Show {
  const [from, to] = low >= -day && high <= day ? [11, 16] : [0, high - low > 14 * day ? 10 : 16];
  return (time) => new Date(time).toISOString().slice(from, to).replace('T', ' ');
}

/** Six digits, and more where the values lie close together far from zero. */
function numberFormat(low: number, high: number): Show {
  const shared = Math.log10(Math.max(-low, high) / (high - low));
  const digits = Math.min(17, Math.max(6, Math.ceil(shared) + 3));
  return (value) => compact(Number(value.toPrecision(digits)));
}

/** Those that fit side by side, where a bar is so many pixels wide. */
function fitting(ticks: readonly Tick[], pixels: number): Tick[] {
  let free = -Infinity;
  return ticks.filter(([place, label]) => {
    const half = widthOf([label]) / 2;
    if (place * pixels - half < free) return false;
    free = place * pixels + half - 4;
    return true;
  });
}

/** The roundest edges, as many as fit. */
function edgeTicks({ edges, spacing, offset }: Histogram, show: Show, pixels: number): Tick[] {
  const ticks = edges.map((edge, i): Tick => [i + (spacing === 'values' ? 0.5 : 1), show(edge)]);
  const needed = widthOf(ticks.map(([, label]) => label)) / pixels;
  const strides = spacing === 'log' ? [1, 3, 6, 12] : [1, 2, 5, 10];
  const stride = strides.find((length) => length >= needed) ?? Math.ceil(needed);
  return ticks.filter((_, i) => (offset + i) % stride === 0);
}

function placeOf(value: number, { edges, spacing }: Histogram): number {
  const below = edges.findLastIndex((edge) => edge <= value);
  const [from, to] = [edges[below], edges[below + 1]];
  if (spacing === 'values' || value === from) return below + 1;
  return below + 1 + (from === undefined || to === undefined ? 0.5 : (value - from) / (to - from));
}

/** A column's values by class, with its cuts. The missing values have a bar apart. */
export function histogramPlot(
  { kind, cuts = [] }: Description,
  histogram: Histogram,
  colors: ClassColors,
  width: number,
): SVGSVGElement {
  const { edges, counts, missing, spacing, isWhole } = histogram;
  const show = (kind === 'date' ? dateFormat : numberFormat)(edges[0] ?? 0, edges.at(-1) ?? 0);
  const bars = counts
    .map((byClass, bar) => {
      const [from, to] = [edges[bar - 1], edges[bar]].map((end) =>
        end === undefined ? end : show(end),
      );
      const name = spacing === 'values' && isWhole && to ? to : between(from, to, kind === 'date');
      return { place: bar, name, byClass };
    })
    .filter(({ place, byClass }) => (place > 0 && place < edges.length) || sum(byClass) > 0);
  const [start, end] = [bars[0]?.place ?? 0, (bars.at(-1)?.place ?? 0) + 1];
  const gap = missing ? Math.max(0.5, (end - start) / 8) : 0;
  if (missing) bars.push({ place: end + gap, name: 'missing', byClass: missing });
  const last = missing ? end + gap + 1 : end;
  const pixels = (width - 56) / (last - start);
  const ticks = new Map(edgeTicks(histogram, show, pixels));
  if (missing) {
    for (const place of ticks.keys()) if ((last - place) * pixels < 48) ticks.delete(place);
    ticks.set(last - 0.5, 'missing');
  }
  const parts = bars.flatMap(({ place, byClass }) =>
    colors.stack(byClass).map((part) => ({ ...part, place })),
  );
  // More lines than this would be a solid block.
  const lines = (cuts.length > mostCutsDrawn ? [] : cuts)
    .map((cut): Tick => [placeOf(cut, histogram), show(cut)])
    .filter(([place]) => place > start && place < end);
  const span = { x1: 'place', x2: ({ place }: { place: number }) => place + 1 };
  const title = ({ name, byClass }: (typeof bars)[number]): string => {
    const classes = colors.stack(byClass).map(({ label, count }) => `${label}: ${whole(count)}`);
    return [`${name}, ${counted(sum(byClass), 'row')}`, ...classes].join(' · ');
  };
  return draw({
    width,
    height: 170,
    marginTop: 22,
    marginLeft: 38,
    marginRight: 18,
    marginBottom: 24,
    x: {
      domain: [start, last],
      label: null,
      ticks: [...ticks.keys()],
      tickFormat: (place: number) => ticks.get(place),
    },
    y: { label: null, ticks: 4, tickSize: 0, tickFormat: (n: number) => (n % 1 ? '' : compact(n)) },
    color: { type: 'identity' },
    marks: [
      gridY({ ticks: 4 }),
      rectY(parts, { ...span, y: 'count', fill: 'color', insetLeft: 0.5, insetRight: 0.5 }),
      ruleY([0], { strokeOpacity: 0.4 }),
      ruleX(lines, { x: '0', stroke: palette.value.surface, strokeWidth: 3, strokeOpacity: 0.7 }),
      ruleX(lines, { x: '0', strokeDasharray: '4 3', strokeWidth: 1.25, insetTop: -4 }),
      text(fitting(lines, pixels), {
        x: '0',
        text: '1',
        frameAnchor: 'top',
        dy: -17,
        fontWeight: 600,
      }),
      rect(bars, { ...span, fillOpacity: 0, title }),
    ],
  });
}
