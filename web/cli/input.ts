import { constants, createReadStream, openAsBlob, openSync } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { Socket } from 'node:net';
import { blob } from 'node:stream/consumers';

/** A file, a pipe or, for `-`, standard input. Only a file is read without being held whole. */
export async function openInput(path: string): Promise<Blob> {
  if (path === '-' || path === '/dev/stdin') return (await blob(process.stdin)) as Blob;
  const file = await stat(path);
  await access(path, constants.R_OK);
  if (file.isFile()) return openAsBlob(path);
  // A read that waits on a pipe in the usual way would keep the process through a Ctrl-C.
  const stream = file.isFIFO()
    ? new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false })
    : createReadStream(path).on('error', (error) => Object.assign(error, { path }));
  return (await blob(stream)) as Blob;
}
