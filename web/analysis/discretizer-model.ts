import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { checkFormat, type ColumnFormat } from '../input/format.js';
import { readings, type Reading } from './readings.js';
import { modelVersion, versionFault } from './versions.js';

/** What a missing value, or a label that was not seen in training, becomes. */
export interface Placement {
  index: number;
  label: string | null;
  woe?: number;
}

export interface ColumnModel {
  name: string;
  /** Absent for numbers. A date's cuts are milliseconds since 1970. */
  kind?: 'date' | 'categorical';
  /** How its text was read, where that was not in the usual way. */
  format?: ColumnFormat;
  /** How the column is read before it is binned, as in the ranking. It then has `values`. */
  readAs?: Reading;
  /** Rising and finite. A value that equals a cut is in the bin below it. Labels have none. */
  cuts: number[];
  /** Numbers with a bin each, after the intervals. */
  special?: number[];
  /** For a column that is not cut: the labels or numbers in each bin. */
  values?: (string | number)[][];
  /** One a bin. */
  labels: string[];
  /** The training rows in each bin, if there was a target. */
  counts?: number[];
  /** Those of the model's `positive` class. */
  positives?: number[];
  /** The weight of evidence: ln(the bin's share of the other rows / its share of the positive). */
  woe?: number[];
  informationValue?: number;
  /** By default an index after the bins, and the label `null`. */
  missing?: Placement & { count?: number; positives?: number };
  /** For a column with `values`. */
  unseen?: Placement;
}

/** Bins that can be saved as JSON and applied to new rows. */
export interface DiscretizerModel {
  /** A model of version 1 can be applied too. */
  version: 1 | 2;
  /** The class that `positives` and `woe` are about. */
  positive?: string;
  columns: ColumnModel[];
}

/** What a row's bin is given as: its label, its number from 0, or its weight of evidence. */
export type BinOutput = 'label' | 'index' | 'woe';

export const binOutputs: readonly BinOutput[] = ['label', 'index', 'woe'];

/** What each bin becomes, then a missing value, and then an unseen label. */
export function outputsOf(column: ColumnModel, as: BinOutput): (string | number | null)[] {
  const { name, labels, woe, missing = { index: labels.length, label: null } } = column;
  const others = [missing, column.unseen ?? missing];
  if (as === 'label') return [...labels, ...others.map(({ label }) => label)];
  if (as === 'index') return [...labels.keys(), ...others.map(({ index }) => index)];
  if (woe) return [...woe, ...others.map((other) => other.woe ?? 0)];
  throw new InfogainError(
    'invalid-option',
    `The model has no weights of evidence for column ${quote(name)}. Make it with a \`target\` of two classes, or name the class of interest in \`positive\`.`,
    { column: name },
  );
}

export function refuseModel(fault: string, column?: string): never {
  throw new InfogainError('invalid-model', `The discretizer model ${fault}.`, { column });
}

/** Unlike `every`, it sees the holes of an array. */
const isListOf = <Item>(list: unknown, test: (item: unknown) => boolean): list is Item[] =>
  Array.isArray(list) && Array.from(list).every(test);

const isText = (value: unknown): boolean => typeof value === 'string';
const isValue = (value: unknown): boolean => isText(value) || Number.isFinite(value);
const areDistinct = (values: readonly unknown[]): boolean =>
  new Set(values.map(String)).size === values.length;

const isPlacement = (value: unknown): boolean =>
  isRecord(value) &&
  Number.isSafeInteger(value.index) &&
  (value.label === null || isText(value.label)) &&
  (value.woe === undefined || Number.isFinite(value.woe));

/** What is wrong with a column's fields, if anything. */
function faultOf(column: Record<string, unknown>): string | undefined {
  try {
    checkFormat(column.format, 'format');
  } catch (error) {
    return (error as Error).message.replace(/[.?]$/, '');
  }
  const { kind, readAs, cuts, special = [], values, labels } = column;
  if (kind !== undefined && kind !== 'date' && kind !== 'categorical')
    return '`kind` can only be "date" or "categorical"';
  if (readAs !== undefined && !readings.includes(readAs as Reading))
    return `\`readAs\` cannot be ${quote(readAs)}`;
  if (kind === 'categorical' && readAs !== undefined && readAs !== 'presence')
    return `labels cannot be read as ${quote(readAs)}`;
  if (
    !isListOf<number>(cuts, Number.isFinite) ||
    cuts.some((cut, i) => cut <= (cuts[i - 1] ?? -Infinity))
  )
    return '`cuts` must be finite numbers in rising order';
  if (!isListOf(special, Number.isFinite) || !areDistinct(special))
    return '`special` must be distinct, finite numbers';

  let bins = cuts.length + 1 + special.length;
  if (kind === 'categorical' || readAs !== undefined) {
    if (
      !isListOf<unknown[]>(values, (bin) => isListOf(bin, isValue)) ||
      !areDistinct(values.flat())
    )
      return '`values` must be a list of labels or numbers for each bin, with none in two';
    if (bins > 1) return '`values` take the place of `cuts` and `special`';
    bins = values.length;
  } else if (values !== undefined) {
    return '`values` need `kind: "categorical"` or a `readAs`';
  }
  if (!isListOf(labels, isText) || labels.length !== bins)
    return `\`labels\` must be strings, one for each of its ${bins} bins`;
  const uneven = ['counts', 'positives', 'woe'].find((field) => {
    const list = column[field];
    return list !== undefined && !(isListOf(list, Number.isFinite) && list.length === bins);
  });
  if (uneven) return `\`${uneven}\` must be finite numbers, one for each of its ${bins} bins`;
  const misplaced = ['missing', 'unseen'].find(
    (field) => column[field] !== undefined && !isPlacement(column[field]),
  );
  return (
    misplaced && `\`${misplaced}\` needs a whole \`index\`, a \`label\` and any \`woe\` finite`
  );
}

export function checkColumn(column: unknown, place: number): ColumnModel {
  if (!isRecord(column) || typeof column.name !== 'string')
    refuseModel(`is malformed: \`columns[${place}]\` has no \`name\``);
  const fault = faultOf(column);
  if (fault) refuseModel(`is malformed: for column ${quote(column.name)}, ${fault}`, column.name);
  return JSON.parse(JSON.stringify(column)) as ColumnModel;
}

/** A checked copy of a model that may have been stored, edited or made by another version. */
export function checkModel(model: unknown): DiscretizerModel {
  if (!isRecord(model)) {
    refuseModel(
      `must be an object, not ${quote(model)}${typeof model === 'string' ? '. Pass JSON through `JSON.parse` first' : ''}`,
    );
  }
  const fault = versionFault(model.version);
  if (fault) refuseModel(fault);
  if (!Array.isArray(model.columns))
    refuseModel(
      'is malformed: it needs an array of `columns`, as in the `model` of a result of `discretize`',
    );
  const columns = Array.from(model.columns, checkColumn);
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) refuseModel(`is malformed: it has column ${quote(name)} twice`, name);
    names.add(name);
  }
  return {
    version: modelVersion,
    ...(typeof model.positive === 'string' && { positive: model.positive }),
    columns,
  };
}
