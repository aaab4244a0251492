import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from './command.js';
import { exploreFlags, featureFlags, targetFlags, UsageError } from './flags.js';

const headers = {
  // These two give the page shared memory, and so threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** The page, told to fetch a file from its own server and open it. */
function pageThatOpens(page: string, opening: object): string {
  const content = JSON.stringify(opening).replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return page
    .replace("default-src 'none'", "$&; connect-src 'self'")
    .replace('</title>', (end) => `${end}<meta name="infogain-open" content="${content}" />`);
}

/** Serves only these addresses, and only to a page that came by the name of this machine. */
const serving =
  (routes: ReadonlyMap<string, string | Blob>): RequestListener =>
  (request, response) => {
    // Another site can point a name of its own at 127.0.0.1.
    const isLocal = /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? '');
    const body = routes.get(request.url ?? '');
    if (!isLocal || body === undefined) {
      response.writeHead(isLocal ? 404 : 403, headers).end();
    } else if (typeof body === 'string') {
      response.writeHead(200, { ...headers, 'Content-Type': 'text/html; charset=utf-8' }).end(body);
    } else {
      response.writeHead(200, { ...headers, 'Content-Type': 'application/octet-stream' });
      // A failure cuts the response short, which the page reports.
      pipeline(body.stream() as unknown as AsyncIterable<Uint8Array>, response).catch(
        () => undefined,
      );
    }
  };

function openBrowser(address: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  // The address is printed too, for a machine without a browser.
  spawn(opener, [address], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}

const { target, positive, groups } = targetFlags;

export const explore: Command = {
  usage: 'explore [FILE]',
  summary: 'the explorer in your browser, served on localhost',
  flags: { target, positive, groups, exclude: featureFlags.exclude, ...exploreFlags },
  async run({ open, operands: [path], options, shared: { csv } }) {
    const {
      port = 0,
      open: opens = process.stdout.isTTY,
      ...question
    } = options as { port?: number; open?: boolean };
    if (!Number.isInteger(port) || port < 0 || port > 65535)
      throw new UsageError('--port takes a number from 0 to 65535.');

    const page = await readFile(new URL('explorer.html', import.meta.url), 'utf8');
    const routes = new Map<string, string | Blob>([['/', page]]);
    let start = '/';
    if (path !== undefined) {
      // Other users of this machine can reach its ports, so the file needs a key.
      const key = `?key=${randomBytes(16).toString('hex')}`;
      const opening = {
        url: `/file${key}`,
        name: path === '-' ? 'input' : basename(path),
        ...question,
        csv,
      };
      routes.set(opening.url, await open()).set((start += key), pageThatOpens(page, opening));
    }
    const server = createServer(serving(routes)).listen(port, '127.0.0.1');
    await once(server, 'listening');
    const address = `http://localhost:${(server.address() as AddressInfo).port}${start}`;
    if (opens) openBrowser(address);
    return {
      result: { warnings: [] },
      lines: () => [`The explorer is at ${address}`, 'Ctrl-C stops it.'],
      rows: () => [],
    };
  },
};
