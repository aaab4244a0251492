// A Parquet file, of which only the footer and the columns that are asked for are read.

import type { ColumnChunk as ChunkEntry, FileMetaData, RowGroup, SchemaTree } from 'hyparquet';
import { parquetMetadata, parquetSchema } from 'hyparquet/src/metadata.js';
import { quote } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import { builtIn } from '../../runtime/node.js';
import { bytesOfBlob } from './bytes.js';
import { checkUnique } from '../names.js';
import type { RawColumn, Source } from '../source.js';
import { checkExpansion, leaveOut, refuseDamaged, refuseFile } from './faults.js';
import { isMarkedAsText, layoutOf } from './parquet/as-arrow.js';
import { readColumn, type ColumnChunk, type FlatColumn } from './parquet/column.js';
import { partOf } from './slices.js';

const file = 'Parquet file';
/** For all the row groups together. */
const mostReadAhead = 32 << 20;
/** In Node, each read of a Blob holds a file open. */
const readsAtOnce = 16;

function refuseEncrypted(what: string): never {
  refuseFile(`${what} is encrypted. Save the table without encryption, and read that.`);
}

async function readFooter(blob: Blob): Promise<FileMetaData> {
  const lastBytes = (count: number): Promise<Uint8Array> =>
    bytesOfBlob(partOf(blob, blob.size - count, count));
  const end = await lastBytes(8);
  const magic = String.fromCharCode(...end.subarray(4));
  if (magic === 'PARE') refuseEncrypted(`The ${file}`);
  if (magic !== 'PAR1') {
    const inNode = builtIn('node:os') ? ', unless it is past 4 GB, where Node cannot reach it' : '';
    throw new Error(`it has no footer${inNode}`);
  }
  return parquetMetadata(await lastBytes(new DataView(end.buffer).getUint32(0, true) + 8));
}

const countLeaves = ({ children }: SchemaTree): number =>
  children.reduce((sum, child) => sum + countLeaves(child), 0) || 1;

/** The columns that can be used, each with its place among a row group's chunks. */
function flatColumns(call: Call, metadata: FileMetaData): (FlatColumn & { leaf: number })[] {
  // Impala and Hive mark no text as such. A writer that does means bytes by the rest.
  const bytesAreText = !metadata.schema.some(isMarkedAsText);
  let leaves = 0;
  return parquetSchema(metadata).children.flatMap((tree) => {
    const [{ element }, leaf] = [tree, leaves];
    leaves += countLeaves(tree);
    const isNested = tree.children.length > 0 || element.repetition_type === 'REPEATED';
    const layout = isNested ? 'nested' : layoutOf(element, bytesAreText);
    if (typeof layout === 'object') return [{ element, layout, leaf }];
    leaveOut(call, element.name, layout);
    return [];
  });
}

/**
 * Reads a row group's chunks. While they are asked for in the file's order it reads ahead, by as
 * much as it has given, so that a wide table takes few reads and a few columns take few bytes.
 */
class RowGroupReader {
  #held: Uint8Array = new Uint8Array(0);
  #heldFrom = 0;
  #lastLeaf = -1;
  #givenInOrder = 0;

  constructor(
    private readonly blob: Blob,
    private readonly group: RowGroup,
    private readonly mostAhead: number,
  ) {}

  async read(leaf: number, name: string): Promise<ColumnChunk> {
    const {
      meta_data: metadata,
      crypto_metadata,
      file_path,
    } = this.group.columns[leaf] as ChunkEntry;
    if (crypto_metadata) refuseEncrypted(`Column ${quote(name)} of the ${file}`);
    if (file_path)
      refuseFile(`The ${file} only lists others, such as ${quote(file_path)}. Read one of those.`);
    if (metadata?.num_values !== this.group.num_rows) throw new Error('a column lacks rows');
    if (metadata.codec === 'LZO')
      refuseFile(
        `The ${file} is compressed with LZO, which cannot be read. Save it with Snappy or Zstandard.`,
      );

    const begin = Number(metadata.dictionary_page_offset || metadata.data_page_offset);
    const size = Number(metadata.total_compressed_size);
    if (leaf !== this.#lastLeaf + 1) this.#givenInOrder = 0;
    if (begin < this.#heldFrom || begin + size > this.#heldFrom + this.#held.length) {
      const ahead = Math.min(this.#givenInOrder, this.mostAhead, this.blob.size - begin);
      this.#held = await bytesOfBlob(partOf(this.blob, begin, Math.max(ahead, size)));
      this.#heldFrom = begin;
    }
    this.#lastLeaf = leaf;
    this.#givenInOrder += size;
    return { bytes: this.#held.subarray(begin - this.#heldFrom).subarray(0, size), metadata };
  }
}

async function open(call: Call, blob: Blob): Promise<Source> {
  const metadata = await readFooter(blob);
  const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  const rows = groups.reduce((sum, { num_rows }) => sum + Number(num_rows), 0);
  const readers = groups.map(
    (group) => new RowGroupReader(blob, group, mostReadAhead / groups.length),
  );
  const columns = flatColumns(call, metadata);
  const names = columns.map(({ element }) => element.name);
  checkUnique(names);

  const read = async (index: number): Promise<RawColumn> => {
    const column = columns[index] as (typeof columns)[number];
    const chunks: ColumnChunk[] = [];
    while (chunks.length < readers.length) {
      call.assertOpen();
      const next = readers.slice(chunks.length, chunks.length + readsAtOnce);
      chunks.push(
        ...(await Promise.all(next.map((reader) => reader.read(column.leaf, column.element.name)))),
      );
    }
    let unpacked = 0;
    return readColumn(call, column, chunks, rows, (size) =>
      checkExpansion(file, blob.size, (unpacked += size)),
    );
  };
  return {
    names,
    rows,
    read: (index) => read(index).catch((cause) => refuseDamaged(file, cause)),
    original: () => undefined,
  };
}

export const parquetSource = (call: Call, blob: Blob): Promise<Source> =>
  open(call, blob).catch((cause) => refuseDamaged(file, cause));
