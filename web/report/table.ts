import { bar, printable, shortened, widthOf } from './text.js';

const lineWidth = 100;
const barWidths = { least: 8, most: 16 };
const gap = '  ';

/** Numbers stand to the right. Bars and then words are shortened for room. */
export type TextColumn =
  | { holds: 'numbers' | 'words'; title: string; cells: readonly string[] }
  | { holds: 'bars'; shares: readonly number[] };

export const numbers = (title: string, cells: readonly string[]): TextColumn => ({
  holds: 'numbers',
  title,
  cells,
});
export const words = (title: string, cells: readonly string[]): TextColumn => ({
  holds: 'words',
  title,
  cells,
});

/** The largest value has the longest bar. */
export function bars(values: readonly number[]): TextColumn {
  const largest = values.reduce((most, value) => Math.max(most, value), 0);
  return { holds: 'bars', shares: values.map((value) => (value > 0 ? value / largest : 0)) };
}

/** A line of its own, above or below a table. */
export const line = (text: string): string => shortened(printable(text), lineWidth);

/** A column whose width can still change. */
interface Sized {
  holds: TextColumn['holds'];
  width: number;
  /** With the title first. */
  texts: (width: number) => string[];
}

function sized(column: TextColumn): Sized {
  const { holds } = column;
  if (holds === 'bars')
    return {
      holds,
      width: barWidths.most,
      texts: (width) => ['', ...column.shares.map((share) => bar(share, width))],
    };
  const texts = [column.title, ...column.cells].map((text) => printable(text));
  const widest = texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
  return {
    holds,
    width: Math.min(widest, lineWidth),
    texts: (width) => texts.map((text) => shortened(text, width)),
  };
}

function nextToNarrow(columns: readonly Sized[]): Sized {
  return (
    columns.find(({ holds, width }) => holds === 'bars' && width > barWidths.least) ??
    columns
      .filter(({ holds }) => holds === 'words')
      .reduce((widest, column) => (column.width > widest.width ? column : widest))
  );
}

/** The lines of a table, with its titles first. A column with nothing in it is left out. */
export function tableLines(all: readonly TextColumn[]): string[] {
  const columns = all
    .filter((column) => (column.holds === 'bars' ? column.shares : column.cells).some(Boolean))
    .map(sized);
  const total = columns.reduce((sum, { width }) => sum + width + gap.length, -gap.length);
  for (let excess = total - lineWidth; excess > 0; excess--) nextToNarrow(columns).width--;

  const padded = columns.map(({ holds, width, texts }) =>
    texts(width).map((text) => {
      const padding = ' '.repeat(width - widthOf(text));
      return holds === 'numbers' ? padding + text : text + padding;
    }),
  );
  return (padded[0] ?? []).map((_, row) =>
    padded
      .map((texts) => texts[row])
      .join(gap)
      .trimEnd(),
  );
}
