import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { quote } from '../common/wording.js';
import {
  applyDiscretizer,
  discretize,
  fitDiscretizer,
  InfogainError,
  toSql,
  type Cell,
  type Discretized,
  type DiscretizerModel,
  type FittedDiscretizer,
  type SqlOptions,
} from '../index.js';
import { printable } from '../report/text.js';
import type { Command } from './command.js';
import { binFlags, featureFlags, flagOf, outputFlags, targetFlags, UsageError } from './flags.js';
import { jsonOf } from './output.js';
import { modelLines } from './tables.js';

interface Options extends SqlOptions {
  save?: string;
  model?: string;
  sql?: boolean;
}

async function readModel(path: string): Promise<DiscretizerModel> {
  const text = await readFile(path, 'utf8');
  try {
    return JSON.parse(text) as DiscretizerModel;
  } catch (cause) {
    throw new InfogainError('invalid-model', `The model ${quote(path)} is not JSON.`, { cause });
  }
}

function* rowsOfData({ names, data }: Discretized): Iterable<readonly Cell[]> {
  yield names;
  const columns = names.map((name) => data[name] as ArrayLike<Cell>);
  for (let row = 0; row < (columns[0]?.length ?? 0); row++)
    yield columns.map((column) => column[row]);
}

/** SQL has no portable way to write a control code, so one must not reach a terminal as it is. */
const sqlFor = (model: DiscretizerModel, options: SqlOptions): string =>
  process.stdout.isTTY ? printable(toSql(model, options), '\n') : toSql(model, options);

export const bin: Command = {
  usage: 'bin FILE --target COLUMN',
  summary: 'bins and their weights of evidence, the binned rows, or SQL',
  flags: { ...targetFlags, ...featureFlags, ...binFlags, ...outputFlags },
  async run({ open, operands: [path = ''], options, shared, printsLines }) {
    const { save, model: saved, as, sql, table, dialect, ...fitting } = options as Options;
    const stray = Object.keys(fitting)[0];
    if (saved !== undefined && stray)
      throw new UsageError(`${flagOf(stray)} has no use with --model, which has its bins.`);
    if (!sql && (table ?? dialect) !== undefined)
      throw new UsageError('--table and --dialect go with --sql.');
    if (printsLines && !sql && as !== undefined)
      throw new UsageError('--as goes with --csv, --json or --sql.');

    const find = async (): Promise<FittedDiscretizer> =>
      printsLines
        ? fitDiscretizer(await open(), { ...fitting, ...shared })
        : discretize(await open(), { ...fitting, ...shared, as });
    const apply = async (model: DiscretizerModel): Promise<FittedDiscretizer> =>
      sql ? { model, warnings: [] } : applyDiscretizer(await open(), model, { ...shared, as });
    const result = await (saved === undefined ? find() : apply(await readModel(saved)));
    const { model } = result;
    if (save !== undefined) await writeFile(save, `${jsonOf(model)}\n`);
    const named = table ?? (path === '-' ? undefined : basename(path).split('.')[0] || undefined);
    return {
      result,
      lines: () => (sql ? [sqlFor(model, { table: named, as, dialect })] : modelLines(model)),
      rows: () => rowsOfData(result as Discretized),
    };
  },
};
