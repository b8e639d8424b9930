// Serves a fixed set of files to this machine alone.
import { once } from 'node:events';
import { createReadStream, readdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import parseRange from 'range-parser';

/** A file on the disk, by the path of its URL. No request is ever turned into a path on the disk. */
export type Routes = Map<string, { file: string; type?: string }>;

const DEFAULT_PORT = 8080;
const HEADERS = {
  // These two isolate the page, which lets it use threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};
const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};
// A web site can point a name of its own at this machine, and could then read what is served.
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export function routesOf(folder: string): Routes {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(
    files.map(({ parentPath, name }) => {
      const file = join(parentPath, name);
      const path = `/${relative(folder, file).replaceAll(sep, '/')}`;
      return [path === '/index.html' ? '/' : path, { file, type: TYPES[extname(name)] }];
    }),
  );
}

async function respond(routes: Routes, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, headers = {}): void => void response.writeHead(status, headers).end();
  if (!LOCAL_HOST.test(request.headers.host ?? '')) return refuse(403);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, { Allow: 'GET, HEAD' });
  const route = routes.get(decodeURIComponent((request.url ?? '').split('?')[0]));
  if (!route) return refuse(404);

  const { size, mtimeMs } = await stat(route.file);
  const ranges = request.headers.range ? parseRange(size, request.headers.range) : undefined;
  if (ranges === -1) return refuse(416, { 'Content-Range': `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  response.writeHead(range ? 206 : 200, {
    ...HEADERS,
    'Content-Type': route.type ?? 'application/octet-stream',
    'Content-Length': range ? range.end - range.start + 1 : size,
    'Accept-Ranges': 'bytes',
    ETag: `"${size}-${mtimeMs}"`,
    ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(route.file, range), response);
}

/** Gives the server's origin. Without a `port`, it takes 8080, or any other if that is in use. */
export async function serve(routes: Routes, port?: number): Promise<string> {
  const server = createServer((request, response) => {
    respond(routes, request, response).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(404).end(),
    );
  });
  try {
    await once(server.listen(port ?? DEFAULT_PORT, '127.0.0.1'), 'listening');
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
    if (port === undefined) return serve(routes, 0);
    throw new Error(`port ${port} is in use`, { cause });
  }
  return `http://localhost:${(server.address() as AddressInfo).port}`;
}
