import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileRoute, madeRoute, type Routes, routesOf } from './routes';
import { sampleMakers } from './samples';
import { serve } from './server';
import { print } from './terminal';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

function openBrowser(url: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  const child = spawn(program, [...args, url], { stdio: 'ignore', detached: true });
  // Failing to open a browser is not an error, since the address has been printed.
  child.on('error', () => undefined).unref();
}

function requireReadable(file: string): void {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!status?.isFile()) throw new Error(`${file}: ${status ? 'not a file' : 'no such file'}`);
  accessSync(file, constants.R_OK);
}

/** Serves `source` if it is a path, and gives the query that makes the page open it. */
function offer(source: string, routes: Routes): string {
  let url = source;
  if (!/^https?:\/\//i.test(source)) {
    requireReadable(source);
    routes.set(`/file/${basename(source)}`, fileRoute(resolve(source)));
    url = `file/${encodeURIComponent(basename(source))}`;
  }
  return `?url=${encodeURIComponent(url).replaceAll('%2F', '/')}`;
}

export async function view(source: string | undefined, options: { port?: number; open: boolean }): Promise<void> {
  const routes = routesOf(join(__dirname, 'viewer'));
  routes.set('/ndwasm.js', fileRoute(join(__dirname, 'index.mjs'), 'text/javascript'));
  for (const [path, make] of sampleMakers) routes.set(`/${path}`, madeRoute(make));
  const query = source === undefined ? '' : offer(source, routes);
  const page = `${await serve(routes, options.port)}/${query}`;
  print([`The viewer is at ${page}`, 'Press Ctrl+C to stop.']);
  if (options.open && process.stdout.isTTY) openBrowser(page);
}
