import type { Call } from '../../runtime/call.js';
import type { ColumnsRef } from '../../runtime/operations.js';
import { heldColumns, type Dataset, type UseBatch, type Wanted } from '../dataset.js';
import type { SavedColumn } from '../format.js';
import { exportColumns } from '../held-dataset.js';
import { NameIndex } from '../names.js';
import type { Vector } from '../types.js';
import type { Bytes } from '../file/bytes.js';
import { CsvFile } from './file.js';
import type { CsvOptions } from './options.js';

/** What the readers of files use of a call's options. */
export interface FileOptions {
  csv?: CsvOptions;
  types?: CsvOptions['types'];
  target?: unknown;
  features?: readonly string[];
  /** Every column is of labels, so that its cells keep their text, and its name is the header's cell. */
  asText?: boolean;
  /** The columns of a model that is being applied. */
  saved?: ReadonlyMap<string, SavedColumn>;
}

type Declaration = Omit<Wanted, 'index'>;

/** Of the engine's memory: 1.5 GB of 4. The rest is left for working on the columns. */
const shareForColumns = 0.35;

/** A file whose columns are read into the call's session as they are needed. */
class CsvDataset implements Dataset {
  rows = 0;

  /** The place in the session of the file's first column. */
  readonly #at: number;
  /** The bytes of each column that the session holds. */
  readonly #held = new Map<number, number>();
  /** Columns that must stay until the call ends. */
  readonly #loaded = new Set<number>();

  constructor(
    private readonly call: Call,
    private readonly file: CsvFile,
    readonly names: string[],
    private readonly declared: ReadonlyMap<number, Declaration>,
    private readonly budget: number,
  ) {
    this.#at = call.holdColumns(names.length);
  }

  async stream(wanted: readonly Wanted[], use: UseBatch): Promise<void> {
    for (let at = 0; at < wanted.length;) {
      const isHeld = (place: number): boolean => this.#held.has(wanted[place]?.index ?? -1);
      if (!isHeld(at)) {
        this.#dropUnloaded();
        await this.read(wanted.slice(at), this.budget);
      }
      const first = at;
      while (isHeld(at)) at++;
      use(this.#reference(wanted.slice(first, at)), first);
    }
  }

  async load(wanted: readonly Wanted[]): Promise<ColumnsRef> {
    for (const { index } of wanted) this.#loaded.add(index);
    const absent = wanted.filter(({ index }) => !this.#held.has(index));
    if (absent.length > 0) {
      this.#dropUnloaded();
      await this.read(absent, Infinity);
    }
    return this.#reference(wanted);
  }

  async values(wanted: readonly Wanted[]): Promise<Vector[]> {
    return exportColumns(this.call, await this.load(wanted));
  }

  /** Reads the first of the columns that is not yet held, and as many more as fit. */
  async read(wanted: readonly Wanted[], budget: number): Promise<void> {
    let indices = [...new Set(wanted.map(({ index }) => index))].filter((i) => !this.#held.has(i));
    do {
      let room = budget;
      for (const bytes of this.#held.values()) room -= bytes;
      const columns = indices.map((index) => ({ index, ...this.declared.get(index) }));
      const pass = await this.file.pass(columns, this.names.length, room, this.#at);
      this.rows = pass.rows;
      this.call.holdColumns(pass.moreNames.length);
      for (const name of pass.moreNames) this.names.push(name);
      pass.read.forEach((index, i) => this.#held.set(index, pass.bytes[i] as number));
      indices = Array.from(pass.again);
    } while (indices.length > 0);
  }

  #dropUnloaded(): void {
    const dropped = [...this.#held.keys()].filter((index) => !this.#loaded.has(index));
    for (const index of dropped) this.#held.delete(index);
    this.call.send(
      'dropColumns',
      Uint32Array.from(dropped, (index) => this.#at + index),
    );
  }

  #reference(wanted: readonly Wanted[]): ColumnsRef {
    const places = wanted.map(({ index, kind, format }) => {
      const declared = this.declared.get(index);
      // A column that was read as it is wanted needs no second typing.
      const isTyped = kind === declared?.kind && format === declared?.format;
      return isTyped ? { index: this.#at + index } : { index: this.#at + index, kind, format };
    });
    return heldColumns(this.call.session, places);
  }
}

function declarations(index: NameIndex, options: FileOptions): Map<number, Declaration> {
  const { csv, types, target, asText, saved = [] } = options;
  if (asText) return new Map(index.names.map((_, column) => [column, { kind: 'categorical' }]));
  const declared = new Map<number, Declaration>();
  for (const [name, kind] of Object.entries(csv?.types ?? {}))
    declared.set(index.find(name, '`types`'), { kind });
  for (const [name, kind] of Object.entries(types ?? {})) {
    // With a vector as the target, `types` may name that and not a column.
    if (typeof target !== 'object' || index.placeOf(name) >= 0)
      declared.set(index.find(name, '`types`'), { kind });
  }
  for (const [name, column] of saved) declared.set(index.placeOf(name), column);
  return declared;
}

/** The columns that the call will ask for, in the order that it will. */
function expectedColumns(index: NameIndex, { target, features }: FileOptions): Wanted[] {
  return [
    ...(typeof target === 'string' ? [index.find(target, '`target`')] : []),
    ...(features?.map((name) => index.find(name, '`features`')) ?? index.names.keys()),
  ].map((column) => ({ index: column }));
}

/** Goes through a file once, which counts its rows and, for most files, reads all that is needed. */
export async function openCsv(call: Call, bytes: Bytes, options: FileOptions): Promise<Dataset> {
  const { csv = {} } = options;
  const file = new CsvFile(call, bytes, csv);
  const unique = await file.open();
  const names = options.asText ? await call.ask('csvHeader') : unique;
  const index = new NameIndex(names);
  const budget = csv.memoryBudget ?? shareForColumns * call.engine.memoryLimit;
  const dataset = new CsvDataset(call, file, names, declarations(index, options), budget);
  await dataset.read(expectedColumns(index, options), budget);
  return dataset;
}
