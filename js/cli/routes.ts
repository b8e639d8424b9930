// What the server has to offer. No request is ever turned into a path on the disk.
import { createReadStream, readdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { Readable } from 'node:stream';

interface Content {
  type?: string;
  size: number;
  modified: number;
  /** The range includes its end. */
  read(range?: { start: number; end: number }): Readable;
}

type Route = () => Promise<Content>;
/** The routes, keyed by the path of the URL. */
export type Routes = Map<string, Route>;

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

export function fileRoute(file: string, type?: string): Route {
  return async () => {
    const { size, mtimeMs } = await stat(file);
    return { type, size, modified: mtimeMs, read: (range) => createReadStream(file, range) };
  };
}

/** A route whose bytes are made on the first request. */
export function madeRoute(make: () => Promise<Uint8Array>): Route {
  let content: Promise<Content> | undefined;
  return () =>
    (content ??= make().then((bytes) => ({
      size: bytes.length,
      modified: Date.now(),
      read: (range) => Readable.from([range ? bytes.subarray(range.start, range.end + 1) : bytes]),
    })));
}

export function routesOf(folder: string): Routes {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(
    files.map(({ parentPath, name }) => {
      const file = join(parentPath, name);
      const path = `/${relative(folder, file).replaceAll(sep, '/')}`;
      return [path === '/index.html' ? '/' : path, fileRoute(file, TYPES[extname(name)])];
    }),
  );
}
