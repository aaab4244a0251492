import { aString, checkOptions, listOf, satisfying } from '../common/checks.js';
import { InfogainError, type Warning } from '../common/errors.js';
import { Call, runChecks } from '../runtime/call.js';
import type { Engine } from '../runtime/engine.js';
import type { Dataset, Wanted } from './dataset.js';
import { exportHeld, heldDataset } from './held-dataset.js';
import { byName, NameIndex } from './names.js';
import {
  kindOf,
  type ColumnInfo,
  type ColumnValues,
  type Table,
  type ToColumnsOptions,
} from './types.js';
import { orderedWarnings } from './warnings.js';

interface Residence {
  engine: Engine;
  session: number;
  sparse: Dataset['sparse'];
}

let collected: FinalizationRegistry<Residence> | undefined;

export class ResidentTable implements Table {
  #residence: Residence | undefined;
  readonly #names: readonly string[];

  /** Makes a Table of a dataset's columns, in the call's own session. */
  static async keep(call: Call, dataset: Dataset, wanted: readonly Wanted[]): Promise<Table> {
    const { kinds, missing } = await call.ask('keepTable', await dataset.load(wanted));
    const columns = await call.build(wanted.length, 8192, (i) => ({
      name: dataset.names[(wanted[i] as Wanted).index] as string,
      kind: kindOf(kinds[i]),
      missing: missing[i] as number,
    }));
    call.keepSession();
    const warnings = orderedWarnings(call.warnings, dataset.names);
    const table = new ResidentTable(dataset.rows, columns, warnings, {
      engine: call.engine,
      session: call.session,
      sparse: dataset.sparse,
    });
    return Object.assign(table, dataset.origin);
  }

  private constructor(
    readonly rows: number,
    readonly columns: readonly ColumnInfo[],
    readonly warnings: readonly Warning[],
    residence: Residence,
  ) {
    this.#names = columns.map(({ name }) => name);
    this.#residence = residence;
    collected ??= new FinalizationRegistry(({ engine, session }) => engine.closeSession(session));
    collected.register(this, residence, this);
  }

  async toColumns(
    names: readonly string[] = this.#names,
    options?: ToColumnsOptions,
  ): Promise<Record<string, ColumnValues>> {
    listOf(aString)(names, 'names');
    const isRow = (row: unknown): boolean =>
      Number.isInteger(row) && (row as number) >= 0 && (row as number) < this.rows;
    const checked = checkOptions(options, {
      ...runChecks,
      rows: listOf(satisfying(`a row from 0 to ${this.rows - 1}`, isRow)),
    });
    const index = new NameIndex(this.#names);
    const wanted = names.map((name) => ({ index: index.find(name, '`toColumns`') }));
    const keys = [...names];
    return Call.run(checked, async (call) =>
      byName(keys, await exportHeld(call, this.#sessionFor(call), wanted, checked.rows)),
    );
  }

  dispose(): void {
    collected?.unregister(this);
    this.#residence?.engine.closeSession(this.#residence.session);
    this.#residence = undefined;
  }

  datasetFor(call: Call): Dataset {
    const session = this.#sessionFor(call);
    for (const warning of this.warnings) call.warnings.push(warning);
    return {
      ...heldDataset(call, session, this.#names, this.rows),
      sparse: this.#residence?.sparse,
    };
  }

  #sessionFor(call: Call): number {
    if (!this.#residence)
      throw new InfogainError('table-disposed', 'The Table was disposed. Read or load it again.');
    const { death } = this.#residence.engine;
    if (death)
      throw new InfogainError(
        'table-lost',
        `The Table was lost with its engine, so read or load it again. ${death.message}`,
        { cause: death },
      );
    call.retain(this);
    return this.#residence.session;
  }
}
