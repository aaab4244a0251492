import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';

export interface ColumnModel {
  name: string;
  /** Rising and finite. A value that equals a cut is in the bin below it. */
  cuts: number[];
  /** One a bin, so one more than the cuts. */
  labels: string[];
  /** Present for dates, whose cuts are milliseconds since 1970. */
  kind?: 'date';
}

/** Cuts that can be saved as JSON and applied to new rows. */
export interface DiscretizerModel {
  version: 1;
  columns: ColumnModel[];
}

function refuse(fault: string, column?: string): never {
  throw new InfogainError('invalid-model', `The discretizer model ${fault}.`, { column });
}

function checkColumn(column: unknown, place: number): ColumnModel {
  if (!isRecord(column) || typeof column.name !== 'string')
    refuse(`is malformed: \`columns[${place}]\` has no \`name\``);
  const { name, cuts, labels, kind } = column;
  const malformed = (fault: string): never =>
    refuse(`is malformed: for column ${quote(name)}, ${fault}`, name);
  if (
    !Array.isArray(cuts) ||
    !cuts.every((cut, i) => Number.isFinite(cut) && (i === 0 || cut > cuts[i - 1]))
  ) {
    return malformed('`cuts` must be finite numbers in rising order');
  }
  if (
    !Array.isArray(labels) ||
    labels.length !== cuts.length + 1 ||
    labels.some((label) => typeof label !== 'string')
  ) {
    return malformed('`labels` must be strings, one more than the cuts');
  }
  if (kind !== undefined && kind !== 'date') return malformed('`kind` can only be "date"');
  return {
    name,
    cuts: [...(cuts as number[])],
    labels: [...(labels as string[])],
    ...(kind && { kind }),
  };
}

/** A checked copy of a model that may have been stored, edited or made by another version. */
export function checkModel(model: unknown): DiscretizerModel {
  if (!isRecord(model)) {
    refuse(
      `must be an object, not ${quote(model)}${typeof model === 'string' ? '. Pass JSON through `JSON.parse` first' : ''}`,
    );
  }
  if (typeof model.version === 'number' && model.version > 1) {
    refuse(
      `has version ${model.version}, from a newer infogain than this one, which reads version 1. Upgrade infogain`,
    );
  }
  if (model.version !== 1 || !Array.isArray(model.columns)) {
    refuse(
      'is malformed: it needs `version: 1` and an array of `columns`, as in the `model` of a result of `discretize`',
    );
  }
  const columns = Array.from(model.columns, checkColumn);
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) refuse(`is malformed: it has column ${quote(name)} twice`, name);
    names.add(name);
  }
  return { version: 1, columns };
}
