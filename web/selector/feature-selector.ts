import { savedOptions } from '../analysis/saved-options.js';
import { applyChecks, type ApplyOptions } from '../analysis/options.js';
import { modelVersion } from '../analysis/versions.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import { InfogainError, type Warning } from '../common/errors.js';
import type {
  ArqueroTable,
  ArrowTable,
  Cell,
  ColumnValues,
  Data,
  NumberArray,
  SparseMatrix,
  Table,
  Vector,
} from '../input/types.js';
import { Call } from '../runtime/call.js';
import { choose, type Choice, type SelectorEntry } from './choose.js';
import { encodedColumns, fitColumns, toMatrix, type FittedColumns } from './columns.js';
import { encodedNames } from './encoding.js';
import { checkSelectorModel, type SelectorModel } from './model.js';
import { checkSelectorOptions, givenOptions, type SelectorOptions } from './options.js';
import { project, unnamedWidth } from './project.js';

/** For one call of a selector. They take the place of the constructor's. */
export type SelectorRunOptions = ApplyOptions;

/** For rows of finite numbers, whatever the data: see `matrixColumns`. */
export interface MatrixOptions extends SelectorRunOptions {
  as: 'matrix';
}

type TransformOptions = Partial<MatrixOptions>;

const transformChecks: Checks<TransformOptions> = { ...applyChecks, as: oneOf(['matrix']) };

/** A sparse matrix of the selected columns, in the format that it came in. */
export interface SelectedMatrix extends SparseMatrix {
  indptr: Int32Array;
  indices: Int32Array;
  data: Float64Array;
  names: string[];
}

type TransformedRow<Row> = Row extends NumberArray
  ? Row
  : Row extends readonly (infer Item)[]
    ? Item[]
    : Partial<Row>;

/** What `transform` gives for each form of data. */
export type Transformed<Given extends Data> = Given extends readonly (infer Row)[]
  ? TransformedRow<Row>[]
  : Given extends SparseMatrix
    ? SelectedMatrix
    : Given extends ReadonlyMap<string, infer Column>
      ? Map<string, Column>
      : Given extends Blob | Table | ArrowTable
        ? Record<string, ColumnValues>
        : Given extends ArqueroTable
          ? Record<string, readonly Cell[] | NumberArray>
          : Partial<Given>;

type Fit = Partial<Choice> & Pick<Choice, 'warnings'> & FittedColumns;

/**
 * The step in front of a model: it learns from training rows which columns to keep, and then keeps
 * those of any rows.
 *
 * @example
 * const selector = new FeatureSelector();
 * model.train(await selector.fitTransform(trainX, trainY), trainY);
 * model.predict(await selector.transform(testX));
 */
export class FeatureSelector {
  readonly #options: SelectorOptions;
  #fit: Fit | undefined;
  #readingWarnings: Warning[] = [];

  constructor(options?: SelectorOptions) {
    this.#options = checkSelectorOptions(options);
  }

  /** The fitted selector that `toJSON` saved, from that object or its JSON text. */
  static fromJSON(json: SelectorModel | string): FeatureSelector {
    const { version, options, ...fit } = checkSelectorModel(json);
    const selector = new FeatureSelector(options);
    selector.#fit = fit;
    return selector;
  }

  /** The names of the columns that are kept, best first. It throws before `fit`. */
  get selected(): string[] {
    return [...this.#fitted().selected];
  }

  /** The entries behind `selected`, with their scores and flags. They are not saved in the JSON. */
  get features(): SelectorEntry[] | undefined {
    return this.#fitted().features?.map((entry) => ({ ...entry }));
  }

  /** What each column of `as: 'matrix'` holds, such as `age`, `plan=basic` or `age is missing`. */
  get matrixColumns(): string[] {
    return encodedColumns(this.#fitted()).flatMap(encodedNames);
  }

  /** What `fit` noticed, and then what the last `transform` did in reading the selected columns. */
  get warnings(): Warning[] {
    const all = [...(this.#fit?.warnings ?? []), ...this.#readingWarnings];
    return [...new Map(all.map((warning) => [warning.message, { ...warning }])).values()];
  }

  /**
   * Learns which columns to keep. `target` is a column's name or a vector, and may be left out if
   * the constructor had a `target` or a `formula`. If it fails, the selector stays as it was.
   */
  async fit(data: Data, target?: string | Vector, options?: SelectorRunOptions): Promise<this> {
    await this.#learn(data, target, options);
    return this;
  }

  /**
   * The selected columns, in the order of `selected`. Rows, columns, matrices and sparse matrices
   * come back in the form they came in, and other forms as columns. `as: 'matrix'` gives rows of
   * numbers, with labels and gaps encoded as at `fit`.
   */
  transform(data: Data, options: MatrixOptions): Promise<number[][]>;
  transform<Given extends Data>(
    data: Given,
    options?: SelectorRunOptions,
  ): Promise<Transformed<Given>>;
  async transform(data: Data, options?: TransformOptions): Promise<unknown> {
    return this.#apply(this.#fitted(), data, checkOptions(options, transformChecks));
  }

  /** `fit`, and then `transform` of the same data. */
  fitTransform(
    data: Data,
    target: string | Vector | undefined,
    options: MatrixOptions,
  ): Promise<number[][]>;
  fitTransform<Given extends Data>(
    data: Given,
    target?: string | Vector,
    options?: SelectorRunOptions,
  ): Promise<Transformed<Given>>;
  async fitTransform(
    data: Data,
    target?: string | Vector,
    options?: TransformOptions,
  ): Promise<unknown> {
    const { as, ...shared } = checkOptions(options, transformChecks);
    return this.#apply(await this.#learn(data, target, shared), data, { ...shared, as });
  }

  /** Plain data for `fromJSON`. It throws before `fit`. */
  toJSON(): SelectorModel {
    const { selected, columns, encoding, width, warnings } = this.#fitted();
    const options = savedOptions(this.#options);
    return checkSelectorModel({
      version: modelVersion,
      options,
      selected,
      columns,
      encoding,
      width,
      warnings,
    });
  }

  #fitted(): Fit {
    if (this.#fit) return this.#fit;
    throw new InfogainError('not-fitted', 'The selector is not fitted. Await `fit` first.');
  }

  #optionsWith(options: SelectorRunOptions | undefined): SelectorOptions {
    return { ...this.#options, ...givenOptions(checkOptions(options, applyChecks)) };
  }

  async #learn(data: Data, target?: string | Vector, options?: SelectorRunOptions): Promise<Fit> {
    const settled = { ...this.#optionsWith(options), ...givenOptions({ target }) };
    const choice = await choose(data, settled);
    const columns = await fitColumns(data, choice.features, settled);
    this.#readingWarnings = [];
    return (this.#fit = { ...choice, ...columns, width: unnamedWidth(data) });
  }

  #apply(fit: Fit, data: Data, { as, ...given }: TransformOptions): Promise<unknown> {
    const options = this.#optionsWith(given);
    return Call.run(options, async (call) => {
      const result = await (as ? toMatrix : project)(call, data, fit, options);
      const selected = new Set(fit.selected);
      this.#readingWarnings = call.warnings.filter(
        ({ column }) => column === undefined || selected.has(column),
      );
      return result;
    });
  }
}
