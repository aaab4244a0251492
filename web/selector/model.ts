import { modelVersion, versionFault } from '../analysis/versions.js';
import { isRecord, oneOf } from '../common/checks.js';
import { InfogainError, type Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { checkFormat, type SavedColumn } from '../input/format.js';
import { kinds, type Kind } from '../input/types.js';
import { checkEncoding, type ColumnEncoding } from './encoding.js';
import { checkSelectorOptions, type SelectorOptions } from './options.js';

/** A fitted selector as plain data. Every later release reads it. */
export interface SelectorModel {
  version: 1 | 2;
  /** The constructor's options, less a signal, functions and a target's values. */
  options: SelectorOptions;
  /** The names of the columns that are kept, best first. */
  selected: string[];
  /** How each of those was read. Version 1 did not keep that. */
  columns?: SavedColumn[];
  /** How each becomes numbers in a matrix. Nor did it keep that. */
  encoding?: ColumnEncoding[];
  /** The number of columns, if it was fitted on a matrix without names. */
  width?: number;
  /** What the fit noticed. */
  warnings: Warning[];
}

function refuse(fault: string, details?: { cause: unknown }): never {
  throw new InfogainError('invalid-model', `The saved selector ${fault}`, details);
}

function orMalformed<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    return refuse(`is malformed: ${(cause as Error).message}`, { cause });
  }
}

const isWarning = (value: unknown): value is Warning =>
  isRecord(value) && typeof value.code === 'string' && typeof value.message === 'string';

function checkColumn(column: unknown, place: number): SavedColumn {
  const { kind, format } = isRecord(column) ? column : ({} as Record<string, unknown>);
  oneOf(kinds)(kind, `columns[${place}].kind`);
  return { kind: kind as Kind, format: checkFormat(format, `columns[${place}].format`) };
}

/** In version 1, a selector with neither `score` nor `method` ranked by the adjusted gain. */
function withOldDefault(options: unknown = {}): SelectorOptions {
  const isDefault = isRecord(options) && !options.score && !options.method;
  return (isDefault ? { ...options, score: 'adjustedGain' } : options) as SelectorOptions;
}

/** A checked copy of a model, or of its JSON text, which may be edited or from another release. */
export function checkSelectorModel(json: unknown): SelectorModel {
  const model = typeof json === 'string' ? orMalformed((): unknown => JSON.parse(json)) : json;
  if (!isRecord(model)) refuse(`must be an object or its JSON text, not ${quote(model)}.`);
  const { version, options, selected, columns, encoding, width, warnings = [] } = model;
  const fault = versionFault(version);
  if (fault) refuse(`${fault}.`);
  const names: unknown[] = Array.isArray(selected) ? Array.from(selected) : [null];
  if (!names.every((name) => typeof name === 'string') || new Set(names).size < names.length)
    refuse('is malformed: `selected` must be an array of distinct names.');
  const entriesOf = <Entry>(
    name: string,
    list: unknown,
    check: (entry: unknown, place: number) => Entry,
  ): Entry[] =>
    Array.isArray(list) && list.length === names.length
      ? orMalformed(() => Array.from(list, check))
      : refuse(`is malformed: \`${name}\` must have an entry for each of \`selected\`.`);
  if (width !== undefined && !(Number.isSafeInteger(width) && (width as number) >= names.length))
    refuse('is malformed: `width` must be a number of columns.');
  if (!Array.isArray(warnings) || !warnings.every(isWarning))
    refuse('is malformed: each of `warnings` needs a `code` and a `message`.');
  return {
    version: modelVersion,
    options: orMalformed(() =>
      checkSelectorOptions(version === 1 ? withOldDefault(options) : (options as SelectorOptions)),
    ),
    selected: names,
    ...(columns !== undefined && { columns: entriesOf('columns', columns, checkColumn) }),
    ...(encoding !== undefined && { encoding: entriesOf('encoding', encoding, checkEncoding) }),
    ...(width !== undefined && { width: width as number }),
    warnings: warnings.map((warning) => ({ ...warning })),
  };
}
