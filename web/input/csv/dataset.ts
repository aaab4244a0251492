import type { Checks } from '../../common/checks.js';
import { InfogainError } from '../../common/errors.js';
import { tagOf } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import type { Dataset } from '../dataset.js';
import type { Kind } from '../types.js';

export interface CsvOptions {
  types?: Readonly<Record<string, Kind>>;
}

export const csvChecks: Checks<CsvOptions> = { types: () => undefined };

export const isBlob = (data: unknown): data is Blob => ['Blob', 'File'].includes(tagOf(data));

export function csvDataset(
  _call: Call,
  _blob: Blob,
  _options: { types?: CsvOptions['types']; csv?: CsvOptions },
): Promise<Dataset> {
  throw new InfogainError('invalid-data', 'CSV cannot be read yet.');
}
