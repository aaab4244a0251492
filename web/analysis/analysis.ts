import { InfogainError, refuseOptions, type Warning } from '../common/errors.js';
import { counted } from '../common/wording.js';
import { columnsSource } from '../input/columns.js';
import type { Dataset, Wanted } from '../input/dataset.js';
import { openDataset } from '../input/open.js';
import { SourceDataset } from '../input/source-dataset.js';
import type { Vector } from '../input/types.js';
import { orderedWarnings } from '../input/warnings.js';
import { Call, type Later } from '../runtime/call.js';
import type {
  BinningRule,
  ColumnsRef,
  Detail,
  TargetBinning,
  TargetSummary,
} from '../runtime/operations.js';
import { positiveClassOf, type EffectOptions, type PositiveClass } from './effects.js';
import { assignRoles, vectorTargetName, type RoleOptions, type Roles } from './roles.js';
import { targetInfo, targetWarnings, type TargetInfo } from './target.js';
import type { Unit } from './units.js';

/** The groups that the rows were taken to come in. */
export interface GroupsInfo {
  /** The column that showed them, or `'groups'` for a vector. */
  name: string;
  count: number;
}

/** What every result about a target has. */
export interface Summary {
  target: TargetInfo;
  /** The rows that were used. */
  rows: number;
  /** The rows that were left out for having no target. */
  droppedRows: number;
  /** If they were given or inferred. */
  groups?: GroupsInfo;
  /** In a result with directions or rates: the class that they are about, if there is one. */
  positive?: string;
  warnings: Warning[];
}

/** A call on a table, with its columns' roles settled: the start of every function on data. */
export class Analysis {
  features: readonly Wanted[];
  /** The features' names. */
  attributes: readonly string[];
  /** The places among them of the columns in `given`, or of the `feature`. */
  readonly given: readonly number[];
  /** If the target is a column. */
  readonly targetColumn: Wanted | undefined;
  /** If `groups` names a column. */
  readonly groupsColumn: Wanted | undefined;
  /** Once the session's target has groups. */
  groups: { name: string; count: Later<number> } | undefined;

  #target: Later<TargetSummary> | undefined;
  #positive: PositiveClass | undefined;

  /** The options must have been checked. */
  static run<Result>(
    data: unknown,
    options: RoleOptions,
    work: (analysis: Analysis) => Promise<Result>,
  ): Promise<Result> {
    return Call.run(options, async (call) => {
      const dataset = await openDataset(call, data, options);
      return work(
        new Analysis(call, dataset, options, await assignRoles(call, dataset.names, options)),
      );
    });
  }

  private constructor(
    readonly call: Call,
    readonly dataset: Dataset,
    readonly options: EffectOptions,
    roles: Roles,
  ) {
    this.targetColumn = roles.target;
    this.groupsColumn = roles.groups;
    this.features = roles.features;
    this.attributes = roles.attributes;
    this.given = roles.given;
  }

  /** Keeps only the feature at `place`. */
  narrowTo(place: number): void {
    this.features = this.features.slice(place, place + 1);
    this.attributes = this.attributes.slice(place, place + 1);
  }

  get targetName(): string {
    return this.targetColumn
      ? (this.dataset.names[this.targetColumn.index] as string)
      : vectorTargetName;
  }

  /** Brings the target to the engine as it is, to stay. */
  async loadTarget(): Promise<ColumnsRef> {
    const [dataset, column] = this.#locateTarget();
    return dataset.load([column]);
  }

  #locateTarget(): [Dataset, Wanted] {
    if (this.targetColumn) return [this.dataset, this.targetColumn];
    const { target, types } = this.options;
    if (typeof target !== 'object') {
      refuseOptions(
        'There is no target. Name the column to predict in `target`, or give a `formula`.',
      );
    }
    const kind = this.dataset.names.includes(vectorTargetName)
      ? undefined
      : types?.[vectorTargetName];
    return [this.datasetOfVector(vectorTargetName, target), { index: 0, kind }];
  }

  /** A vector that an option gave, as a table of one column. */
  datasetOfVector(option: string, vector: Vector): Dataset {
    if (vector.length !== this.dataset.rows) {
      const message = `The ${option} and the data are of unequal length: ${counted(vector.length, 'value')} and ${counted(this.dataset.rows, 'row')}.`;
      throw new InfogainError('invalid-data', message);
    }
    return new SourceDataset(this.call, columnsSource(this.call, [option], [vector]));
  }

  /** Makes the session's `target`. */
  async setTarget(binning: TargetBinning = {}): Promise<void> {
    const [dataset, column] = this.#locateTarget();
    return dataset.stream([column], (columns) => {
      this.#target = this.call.send('setTarget', {
        columns,
        binning: { ...binning, bins: this.options.targetBins },
      });
    });
  }

  /** Whether the target is numbers, binned or not. It needs what `summary` needs. */
  get hasNumericTarget(): boolean {
    return this.#target?.value.kind !== 'categorical';
  }

  /** Settles the class of interest, which the summary then names. It needs what `summary` needs. */
  settlePositive(): PositiveClass | undefined {
    const target = targetInfo(this.targetName, this.#target?.value as TargetSummary, undefined);
    return (this.#positive = positiveClassOf(target, this.options.positive));
  }

  /** Makes the session's `features`, against its target if it has one. */
  binFeatures(detail: Detail, binning: BinningRule): Promise<void> {
    const bin = (columns: ColumnsRef, at: number): void =>
      void this.call.send('binColumns', { columns, at, detail, binning });
    return this.dataset.stream(this.features, bin, 'scoring');
  }

  /** The call's warnings, less those about columns that it did not use. */
  warnings(more: readonly Warning[] = []): Warning[] {
    const all = [...this.call.warnings, ...more];
    if (all.length === 0) return all;
    const named = new Set(all.map(({ column }) => column));
    const unused = new Set<string | undefined>(
      this.dataset.names.filter((name) => named.has(name)),
    );
    unused.delete(this.targetName);
    if (this.groups) unused.delete(this.groups.name);
    for (const name of this.attributes) unused.delete(name);
    return orderedWarnings(
      all.filter(({ column }) => !unused.has(column)),
      this.dataset.names,
    );
  }

  /** The warnings about every column, and those about the target if it was set. */
  allWarnings(): Warning[] {
    const aboutTarget = this.#target ? targetWarnings(this.targetName, this.#target.value) : [];
    return orderedWarnings([...this.call.warnings, ...aboutTarget], this.dataset.names);
  }

  /** Call it once the engine has answered a step that was sent after `setTarget`. */
  summary(unit?: Unit, warnings: readonly Warning[] = []): Summary {
    const target = this.#target?.value as TargetSummary;
    return {
      target: targetInfo(this.targetName, target, unit),
      rows: target.rows,
      droppedRows: target.droppedRows,
      ...(this.groups && { groups: { name: this.groups.name, count: this.groups.count.value } }),
      ...(this.#positive && { positive: this.#positive.name }),
      warnings: this.warnings([...targetWarnings(this.targetName, target), ...warnings]),
    };
  }
}
