import { Analysis } from '../analysis/analysis.js';
import { dataChecks, type DataOptions } from '../analysis/options.js';
import { checkOptions } from '../common/checks.js';
import { ResidentTable } from '../input/table.js';
import type { Data, Table } from '../input/types.js';

/**
 * Copies a table into the engine, so that later calls copy nothing and reuse its bins. With
 * `features` it takes only those columns.
 */
export async function loadTable(data: Data, options?: DataOptions): Promise<Table> {
  return Analysis.run(data, checkOptions(options, dataChecks), ({ call, dataset, features }) =>
    ResidentTable.keep(call, dataset, features),
  );
}
