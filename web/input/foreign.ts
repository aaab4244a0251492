import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { isVector } from './columns.js';

/** The tables of other libraries, each by a member that only it has. */
const conversions: [member: string, what: string, how: string][] = [
  ['arraySync', 'a tensor', '`await tensor.array()`'],
  ['to2DArray', 'an ml-matrix', '`matrix.to2DArray()`'],
  ['$columns', 'a Danfo frame', 'its rows, `dfd.toJSON(frame)`'],
  ['stride', 'an ndarray', 'an array of its rows, as ndarray-unpack gives'],
];

/** An instance of a class may be an object of columns, but more often its fields are private. */
export function refuseForeignTable(data: object, fields: readonly unknown[]): void {
  const prototype = Object.getPrototypeOf(data) as object | null;
  const isInstance = prototype !== null && Object.getPrototypeOf(prototype) !== null;
  if (fields.length > 0 ? fields.every(isVector) : !isInstance) return;
  const [, what, how] = conversions.find(([member]) => member in data) ?? [];
  if (!what && !isInstance) return;
  const message = what
    ? `The data cannot be ${what}. Pass ${how}.`
    : `The data is of the class ${quote(data.constructor.name)}, and its fields are not all columns. Convert it to an array of row objects, or to an object of arrays.`;
  throw new InfogainError('invalid-data', message);
}
