import { dot, frame, ruleX, ruleY, type ScaleOptions } from '@observablehq/plot';
import type { Cell } from 'infogain';
import type { Series } from '../state/interactions.js';
import { isMissing, scatter } from '../state/rows.js';
import { readingTerms } from '../text/findings.js';
import { compact, isoDate, shortened } from '../text/format.js';
import { draw, widthOf } from './draw.js';

/** Rows and named places, from 0 to 1. */
interface Layout {
  placeOf: (cell: Cell, spread: number) => number;
  ticks: [place: number, label: string][];
}

const mostLanes = 9;
const missingLane = 0.14;
const mostLetters = 14;

/** From 0 to 1, to move rows of one value apart. Each axis has its own `step`. */
const spreadOf = (row: number, step: number): number => scatter(row * row, step);

const isLabel = (cell: Cell): boolean => typeof cell === 'string';

/** Three digits, or as many as tell these values apart. */
function shortForms(cells: readonly Cell[]): string[] {
  for (let digits = 3; ; digits++) {
    const forms = cells.map((cell) => {
      if (cell instanceof Date) return isoDate(cell).slice(0, digits > 3 ? 16 : 10);
      if (typeof cell !== 'number') return String(cell);
      const isExact = Number.isInteger(cell) && Math.abs(cell) < 1e4;
      return compact(isExact ? cell : Number(cell.toPrecision(digits)));
    });
    if (new Set(forms).size === forms.length || digits === 17) return forms;
  }
}

/** Labels, or a few numbers, each in a lane. */
function lanes(filled: readonly Cell[]): Layout {
  const sizes = new Map<unknown, [cell: Cell, size: number]>();
  for (const cell of filled)
    sizes.set(cell?.valueOf(), [cell, (sizes.get(cell?.valueOf())?.[1] ?? 0) + 1]);
  const own = [...sizes.values()]
    .sort((a, b) => b[1] - a[1])
    .slice(0, mostLanes)
    .map(([cell]) => cell)
    .sort((a, b) => Number(a) - Number(b) || String(a).localeCompare(String(b), 'en'));
  const labels = [...shortForms(own), ...(sizes.size > mostLanes ? ['other'] : [])];
  const laneOf = new Map(own.map((cell, lane) => [cell?.valueOf(), lane]));
  return {
    placeOf: (cell, spread) =>
      ((laneOf.get(cell?.valueOf()) ?? own.length) + 0.15 + 0.7 * spread) / labels.length,
    ticks: labels.map((label, lane) => [(lane + 0.5) / labels.length, label]),
  };
}

/** Numbers by their rank, so that neither a skew nor a few 9999s crowd the others into a corner. */
function ranks(filled: readonly Cell[]): Layout {
  const sorted = filled.toSorted((a, b) => Number(a) - Number(b) || 0);
  const runs = new Map<number, [first: number, length: number]>();
  sorted.forEach((cell, rank) => {
    const [first, length] = runs.get(Number(cell)) ?? [rank, 0];
    runs.set(Number(cell), [first, length + 1]);
  });
  const placeOf: Layout['placeOf'] = (cell, spread) => {
    const [first, length] = runs.get(Number(cell)) ?? [0, 0];
    return (first + spread * length) / sorted.length;
  };
  const shares = sorted[0] instanceof Date ? [0.15, 0.5, 0.85] : [0.05, 0.275, 0.5, 0.725, 0.95];
  const marked = shares
    .map((share) => sorted[Math.floor(share * sorted.length)])
    .filter((cell, i, all) => i === 0 || Number(cell) !== Number(all[i - 1]));
  const labels = shortForms(marked);
  return { placeOf, ticks: marked.map((cell, i) => [placeOf(cell, 0.5), labels[i] as string]) };
}

interface Axis {
  positions: number[];
  labels: string[];
  /** Between the values and the lane of missing ones, if there is one. */
  divides: number[];
  scale: ScaleOptions;
}

function axisOf({ name, readAs, cells }: Series, step: number): Axis {
  const filled = cells.filter((cell) => !isMissing(cell));
  const isFew = filled.some(isLabel) || new Set(filled.map(Number)).size <= 6;
  const { placeOf, ticks } = isFew ? lanes(filled) : ranks(filled);
  const labels = ticks.map(([, label]) => shortened(label, mostLetters));
  const places = ticks.map(([place]) => place);
  const hasGaps = filled.length < cells.length;
  const start = hasGaps ? -0.04 - missingLane : 0;
  if (hasGaps) {
    labels.push('missing');
    places.push(start + missingLane / 2);
  }
  return {
    labels,
    divides: hasGaps ? [-0.02] : [],
    positions: cells.map((cell, row) =>
      isMissing(cell)
        ? start + missingLane * spreadOf(row, step)
        : placeOf(cell, spreadOf(row, step)),
    ),
    scale: {
      domain: [start, 1],
      inset: 4,
      ticks: places,
      tickSize: 0,
      tickFormat: (place: number) => labels[places.indexOf(place)],
      label: readAs ? `${shortened(name, 24)}, ${readingTerms[readAs].short}` : shortened(name, 34),
      labelAnchor: 'center',
      labelArrow: 'none',
    },
  };
}

/** Rows by two columns, in the colour of their class. A row without a colour is left out. */
export function pairPlot(
  [a, b]: readonly [Series, Series],
  colors: readonly (string | undefined)[],
  width: number,
): SVGSVGElement {
  // Labels have more room at the side than below.
  const [across, up] = a.cells.some(isLabel) ? [b, a] : [a, b];
  const [x, y] = [axisOf(across, Math.SQRT2), axisOf(up, Math.PI)];
  const marginLeft = 18 + widthOf(y.labels);
  const isCrowded = (widthOf(x.labels) - 12) * x.labels.length > width - marginLeft;
  const slant = isCrowded ? 0.7 * widthOf(x.labels) - 10 : 0;
  const rows = [...colors.keys()].filter((row) => colors[row]);
  return draw({
    width,
    height: 240 + slant,
    marginTop: 4,
    marginRight: 6,
    marginBottom: 38 + slant,
    marginLeft,
    x: { ...x.scale, tickRotate: isCrowded ? -45 : 0 },
    y: y.scale,
    color: { type: 'identity' },
    marks: [
      frame({ strokeOpacity: 0.15, rx: 4 }),
      ruleX(x.divides, { strokeOpacity: 0.3 }),
      ruleY(y.divides, { strokeOpacity: 0.3 }),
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
