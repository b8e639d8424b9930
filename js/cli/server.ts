// Serves a fixed set of files to this machine alone.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import parseRange from 'range-parser';
import type { Routes } from './routes';

const DEFAULT_PORT = 8080;
const HEADERS = {
  // These two isolate the page, which lets it use threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};
// Only these Host headers are served. Otherwise a web site could read the files through DNS rebinding.
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

async function respond(routes: Routes, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, headers = {}): void => void response.writeHead(status, headers).end();
  if (!LOCAL_HOST.test(request.headers.host ?? '')) return refuse(403);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, { Allow: 'GET, HEAD' });
  const route = routes.get(decodeURIComponent((request.url ?? '').split('?')[0]));
  if (!route) return refuse(404);

  const { type, size, modified, read } = await route();
  const ranges = request.headers.range ? parseRange(size, request.headers.range) : undefined;
  if (ranges === -1) return refuse(416, { 'Content-Range': `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  response.writeHead(range ? 206 : 200, {
    ...HEADERS,
    'Content-Type': type ?? 'application/octet-stream',
    'Content-Length': range ? range.end - range.start + 1 : size,
    'Accept-Ranges': 'bytes',
    ETag: `"${size}-${modified}"`,
    ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(read(range), response);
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
