// Gives each library a cross-origin isolated Chromium page of its own.
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { findBrowsers } from '../support/browsers.js';
import { serve } from '../support/server.js';

const here = dirname(fileURLToPath(import.meta.url));
const ASSET_FOLDERS = ['@tensorflow/tfjs-backend-wasm/dist', 'onnxruntime-web/dist'];

async function scriptFor(file, measurer) {
  const contents = `export { measure } from './${measurer}'; export { start } from './libraries/${file}.mjs';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: here },
    bundle: true,
    format: 'esm',
    external: ['node:*'],
    logLevel: 'error',
    write: false,
  });
  return outputFiles[0].text;
}

const routeTo = (path) => [
  `/${basename(path)}`,
  (_, response) => {
    if (path.endsWith('.wasm')) response.setHeader('Content-Type', 'application/wasm');
    response.setHeader('Content-Length', statSync(path).size).setHeader('Cache-Control', 'no-store');
    createReadStream(path).pipe(response);
  },
];

/** Only rows need the files of the peers, which may not be installed. */
export async function inBrowser(rows) {
  const chromium = findBrowsers().find(({ name }) => name === 'Chromium');
  if (!chromium) throw new Error('The browser benchmark needs Chromium');
  const folders = (rows.length > 0 ? ASSET_FOLDERS : []).map((folder) => join(here, 'node_modules', folder));
  const assets = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const data = rows.flatMap((row) => row.inputs.flatMap((input) => input.file ?? []));
  const routes = { ...Object.fromEntries([...assets, ...data].map(routeTo)), '/': '<!doctype html>' };
  const server = await serve(routes, { isolated: true });
  const browser = await chromium.launch();
  const asUrls = (key, value) => (key === 'file' ? `/${basename(value)}` : value);
  const startInPage = async (script, settings) => {
    const { measure, start } = await import(script);
    const library = await start(settings);
    globalThis.measureRow = (row) => measure(library, JSON.parse(row));
  };
  return {
    /** Resolves to a function that measures a row, and whose `end` closes the page. */
    async load({ file, settings, measurer = 'measure.mjs' }) {
      routes[`/${file}.mjs`] = await scriptFor(file, measurer);
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(server.url);
      await page.evaluate(startInPage, `/${file}.mjs`, { ...settings, assets: `${server.url}/` });
      const measure = (row) => page.evaluate((text) => globalThis.measureRow(text), JSON.stringify(row, asUrls));
      return Object.assign(measure, { end: () => context.close() });
    },
    close: () => browser.close().then(server.close),
  };
}
