import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { checkFormat, type ColumnFormat } from '../input/format.js';
import { modelVersion, versionFault } from './versions.js';

export interface ColumnModel {
  name: string;
  /** Rising and finite. A value that equals a cut is in the bin below it. */
  cuts: number[];
  /** One a bin, so one more than the cuts. */
  labels: string[];
  /** Present for dates, whose cuts are milliseconds since 1970. */
  kind?: 'date';
  /** How the column was read, where that was not in the usual way. */
  format?: ColumnFormat;
}

/** Cuts that can be saved as JSON and applied to new rows. */
export interface DiscretizerModel {
  /** A model of version 1 can be applied too. */
  version: 1 | 2;
  columns: ColumnModel[];
}

function refuse(fault: string, column?: string): never {
  throw new InfogainError('invalid-model', `The discretizer model ${fault}.`, { column });
}

function checkColumn(column: unknown, place: number): ColumnModel {
  if (!isRecord(column) || typeof column.name !== 'string')
    refuse(`is malformed: \`columns[${place}]\` has no \`name\``);
  const { name, cuts, labels, kind, format } = column;
  const malformed = (fault: string): never =>
    refuse(`is malformed: for column ${quote(name)}, ${fault}`, name);
  if (
    !Array.isArray(cuts) ||
    !Array.from(cuts).every((cut, i) => Number.isFinite(cut) && (i === 0 || cut > cuts[i - 1]))
  ) {
    return malformed('`cuts` must be finite numbers in rising order');
  }
  if (
    !Array.isArray(labels) ||
    labels.length !== cuts.length + 1 ||
    Array.from(labels).some((label) => typeof label !== 'string')
  ) {
    return malformed('`labels` must be strings, one more than the cuts');
  }
  if (kind !== undefined && kind !== 'date') return malformed('`kind` can only be "date"');
  let checked: ColumnFormat | undefined;
  try {
    checked = format === undefined ? undefined : checkFormat(format, 'format');
  } catch (error) {
    malformed((error as Error).message.replace(/[.?]$/, ''));
  }
  return {
    name,
    cuts: [...(cuts as number[])],
    labels: [...(labels as string[])],
    ...(kind && { kind }),
    ...(checked && { format: checked }),
  };
}

/** A checked copy of a model that may have been stored, edited or made by another version. */
export function checkModel(model: unknown): DiscretizerModel {
  if (!isRecord(model)) {
    refuse(
      `must be an object, not ${quote(model)}${typeof model === 'string' ? '. Pass JSON through `JSON.parse` first' : ''}`,
    );
  }
  const fault = versionFault(model.version);
  if (fault) refuse(fault);
  if (!Array.isArray(model.columns))
    refuse(
      'is malformed: it needs an array of `columns`, as in the `model` of a result of `discretize`',
    );
  const columns = Array.from(model.columns, checkColumn);
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) refuse(`is malformed: it has column ${quote(name)} twice`, name);
    names.add(name);
  }
  return { version: modelVersion, columns };
}
