import { checkOptions, type Checks } from '../common/checks.js';
import { openSource, type CsvSource } from '../input/file/bytes.js';
import { csvChecks, type CsvOptions } from '../input/csv/options.js';
import { everyColumn } from '../input/dataset.js';
import { openBytes } from '../input/open.js';
import { ResidentTable } from '../input/table.js';
import type { Table } from '../input/types.js';
import { Call, runChecks, type RunOptions } from '../runtime/call.js';

export interface ReadCsvOptions extends CsvOptions, RunOptions {}

/**
 * Reads a CSV into a `Table` that stays in the engine. The dialect and each column's kind are
 * inferred, and the table's `warnings` say what was skipped or guessed. A string is CSV text, and
 * never a path or a URL. Bytes may also be gzip, a workbook, Parquet, Arrow or JSON.
 *
 * @example
 * const table = await readCsv(file);
 * const ranking = await rankFeatures(table, { target: 'Species' });
 */
export async function readCsv(source: CsvSource, options?: ReadCsvOptions): Promise<Table> {
  const checks: Checks<ReadCsvOptions> = { ...csvChecks, ...runChecks };
  const checked = checkOptions(options, checks);
  const input = openSource(source);
  try {
    return await Call.run(checked, async (call) => {
      const csv = { ...checked, memoryBudget: Infinity };
      const dataset = await openBytes(call, await input.read(call), { csv });
      return ResidentTable.keep(call, dataset, await everyColumn(call, dataset));
    });
  } catch (error) {
    input.release?.();
    throw error;
  }
}
