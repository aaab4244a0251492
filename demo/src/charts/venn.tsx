import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { shortened } from '../text/format.js';
import { palette, type Swatch } from './palette.js';

type Point = readonly [x: number, y: number];

interface Layout {
  height: number;
  /** Each set's centre, and where its name goes. */
  sets: readonly (readonly [Point, Point])[];
  /** Each region's middle, by its bits. */
  regions: Record<number, Point>;
}

const width = 460;
const radius = 140;

// prettier-ignore
const two: Layout = {
  height: 318,
  sets: [[[160, 172], [135, 20]], [[300, 172], [325, 20]]],
  regions: { 1: [92, 172], 2: [368, 172], 3: [230, 172] },
};

// prettier-ignore
const three: Layout = {
  height: 470,
  sets: [[[156, 172], [135, 20]], [[304, 172], [325, 20]], [[230, 300], [230, 462]]],
  regions: {
    1: [95, 140], 2: [365, 140], 4: [230, 372],
    3: [230, 118], 5: [142, 266], 6: [318, 266], 7: [230, 208],
  },
};

/** As many of a region's columns as fit under its count. */
function linesOf(names: readonly string[], region: number, sets: number): string[] {
  const isRoomy = sets === 2 || [1, 2, 4].includes(region);
  const [most, letters] = isRoomy ? [5, 18] : [3, 15];
  const shown = names.slice(0, names.length > most ? most - 1 : most);
  const lines = shown.map((name) => shortened(name, letters));
  return shown.length < names.length ? [...lines, `+${names.length - shown.length} more`] : lines;
}

interface Props {
  sets: readonly Swatch[];
  regions: ReadonlyMap<number, readonly string[]>;
  pointed: Signal<number | undefined>;
}

export function Venn({ sets, regions, pointed }: Props): JSX.Element {
  const layout = sets.length === 2 ? two : three;
  return (
    <svg
      class="venn"
      viewBox={`0 0 ${width} ${layout.height}`}
      fill="currentColor"
      text-anchor="middle"
    >
      {layout.sets.map(([[cx, cy], [x, y]], i) => (
        <g>
          <circle
            {...{ cx, cy, r: radius }}
            fill={sets[i]?.color}
            fill-opacity={0.13}
            stroke={sets[i]?.color}
            stroke-width={2}
          />
          <text x={x} y={y} font-size={14} font-weight={600}>
            {sets[i]?.label}
          </text>
        </g>
      ))}
      {Object.entries(layout.regions).map(([bits, [x, y]]) => {
        const region = Number(bits);
        const names = regions.get(region) ?? [];
        const lines = linesOf(names, region, sets.length);
        const top = y + 6 - 7 * lines.length;
        return (
          <g
            onPointerEnter={() => (pointed.value = region)}
            onPointerLeave={() => (pointed.value = undefined)}
          >
            <title>{names.join('\n')}</title>
            <circle
              {...{ cx: x, cy: y, r: 42 }}
              fill={palette.value.surface}
              fill-opacity={pointed.value === region && names.length > 0 ? 0.7 : 0}
            />
            <text
              x={x}
              y={top}
              font-size={18}
              font-weight={600}
              opacity={names.length > 0 ? 1 : 0.35}
            >
              {names.length}
            </text>
            {lines.map((line, i) => (
              <text x={x} y={top + 16 + 13 * i} font-size={10.5}>
                {line}
              </text>
            ))}
          </g>
        );
      })}
    </svg>
  );
}
