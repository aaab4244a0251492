import type { Call } from '../runtime/call.js';
import { isArrowVector } from './arrow/vector.js';
import { sliceCells } from './cells.js';
import { isVector, readVector } from './columns.js';
import { joinChunks, type RawColumn, type Source } from './source.js';
import type { ArqueroTable, Cell, Kind, NumberArray, Vector } from './types.js';

/** A table is a view: filtering or ordering it leaves its columns as they were. */
interface View extends ArqueroTable {
  totalRows(): number;
  isFiltered(): boolean;
  isOrdered(): boolean;
  indices(): Uint32Array;
}

export function isArqueroTable(value: unknown): value is View {
  const table = value as Partial<View> | null | undefined;
  return typeof table?.columnNames === 'function' && typeof table.indices === 'function';
}

async function gather<Target extends NumberArray | Cell[]>(
  call: Call,
  target: Target,
  indices: Uint32Array,
  cellAt: (index: number) => Cell,
): Promise<Target> {
  await call.inSlices(indices.length, sliceCells, (begin, end) => {
    for (let row = begin; row < end; row++)
      (target as Cell[])[row] = cellAt(indices[row] as number);
  });
  return target;
}

export function arqueroSource(call: Call, table: View): Source {
  const names = table.columnNames();
  const rows = table.numRows();
  const isWhole = !table.isFiltered() && !table.isOrdered();
  const columnAt = (index: number): unknown => table.column(names[index] as string);

  const read = async (index: number, kind?: Kind): Promise<RawColumn> => {
    const [name, column] = [names[index] as string, columnAt(index)];
    if (!isVector(column) || (Array.isArray(column) && !isWhole)) {
      // Arquero 5 has `get` where later releases have `at`.
      const cells = column as { at(row: number): Cell } | { get(row: number): Cell };
      const cellAt = (row: number): Cell => ('at' in cells ? cells.at(row) : cells.get(row));
      return readVector(
        call,
        name,
        await gather(call, new Array<Cell>(rows), table.indices(), cellAt),
        rows,
        kind,
      );
    }
    const whole = await readVector(call, name, column, table.totalRows(), kind);
    if (isWhole) return whole;
    if (whole.kind === 'text') {
      const codeAt = (row: number): number => whole.codes?.[row] ?? row;
      return { ...whole, codes: await gather(call, new Int32Array(rows), table.indices(), codeAt) };
    }
    const numbers = joinChunks(whole.chunks);
    return {
      kind: whole.kind,
      chunks: [await gather(call, new Float64Array(rows), table.indices(), (row) => numbers[row])],
    };
  };

  const original = (index: number): Vector | undefined => {
    const column = columnAt(index);
    return isWhole && isVector(column) && !isArrowVector(column) ? column : undefined;
  };
  return { names, rows, read, original };
}
