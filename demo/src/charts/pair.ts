import { dot, frame, type ScaleOptions } from '@observablehq/plot';
import type { Cell } from 'infogain';
import { scatter } from '../state/rows.js';
import { cellText, compact, isMissing, shortened } from '../text/format.js';
import { draw, widthOf } from './draw.js';

export interface Series {
  name: string;
  values: ArrayLike<Cell> & Iterable<Cell>;
}

interface Axis {
  positions: number[];
  scale: ScaleOptions;
  labels?: string[];
}

/** How long a label may be, among so many. */
type Letters = (lanes: number) => number;

const mostLanes = 9;

/** Spreads rows of one value apart, so that all show. Each axis has its own `step`. */
const jitter = (row: number, step: number): number => 0.7 * (scatter(row * row, step) - 0.5);

const isLabel = (cell: Cell): boolean => typeof cell === 'string';

/** Labels, or a few numbers, each in a lane. */
function lanes(cells: readonly Cell[], step: number, letters: Letters): Axis {
  const texts = cells.map(cellText);
  const sizes = new Map<string, number>();
  for (const text of texts) sizes.set(text, (sizes.get(text) ?? 0) + 1);
  const own = [...sizes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, mostLanes)
    .map(([text]) => text)
    .sort((a, b) => Number(a) - Number(b) || a.localeCompare(b, 'en'));
  const all = sizes.size > mostLanes ? [...own, 'other'] : own;
  const labels = all.map((text) => shortened(text || 'missing', letters(all.length)));
  const laneOf = (text: string): number => (own.includes(text) ? own.indexOf(text) : own.length);
  return {
    labels,
    positions: texts.map((text, row) => laneOf(text) + jitter(row, step)),
    scale: {
      domain: [-0.5, all.length - 0.5],
      ticks: [...all.keys()],
      tickFormat: (lane: number) => labels[lane],
    },
  };
}

function axisOf({ name, values }: Series, step: number, letters: Letters): Axis {
  const cells = [...values];
  const distinct = new Set(cells.map(cellText)).size;
  const isCounts =
    distinct <= 40 && cells.every((cell) => isMissing(cell) || Number.isInteger(cell));
  const isDates = cells.some((cell) => cell instanceof Date);
  const axis: Axis =
    cells.some(isLabel) || distinct <= 4
      ? lanes(cells, step, letters)
      : {
          positions: cells.map((cell, row) =>
            isMissing(cell) ? NaN : Number(cell) + (isCounts ? jitter(row, step) : 0),
          ),
          scale: { ticks: 4, inset: 6, ...(isDates ? { type: 'utc' } : { tickFormat: compact }) },
        };
  const label = { label: shortened(name, 34), labelAnchor: 'center', labelArrow: 'none' } as const;
  return { ...axis, scale: { ...axis.scale, ...label, tickSize: 0 } };
}

/** Rows by two columns, in the colour of their class. A row without a colour is left out. */
export function pairPlot(
  [a, b]: readonly [Series, Series],
  colors: readonly (string | undefined)[],
  width: number,
): SVGSVGElement {
  // Labels have more room at the side than below.
  const [across, up] = [...a.values].some(isLabel) ? [b, a] : [a, b];
  const x = axisOf(across, Math.SQRT2, (lanes) => Math.max(4, Math.floor(width / 9 / lanes)));
  const y = axisOf(up, Math.PI, () => 14);
  const rows = [...colors.keys()].filter((row) => colors[row]);
  return draw({
    width,
    height: 240,
    marginTop: 4,
    marginRight: 6,
    marginBottom: 44,
    marginLeft: 18 + widthOf(y.labels ?? ['0000']),
    x: x.scale,
    y: y.scale,
    color: { type: 'identity' },
    marks: [
      frame({ strokeOpacity: 0.15, rx: 4 }),
      dot(rows, {
        x: (row: number) => x.positions[row],
        y: (row: number) => y.positions[row],
        fill: (row: number) => colors[row],
        fillOpacity: 0.75,
        r: rows.length > 500 ? 1.8 : 2.5,
      }),
    ],
  });
}
