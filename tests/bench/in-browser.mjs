// Measures one library in a cross-origin isolated Chromium page of its own.
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { findBrowsers, withPage } from '../support/browsers.js';
import { serve } from '../support/server.js';

const here = dirname(fileURLToPath(import.meta.url));
const ASSET_FOLDERS = ['@tensorflow/tfjs-backend-wasm/dist', 'onnxruntime-web/dist'];

async function scriptFor(file) {
  const contents = `export { measure } from './measure.mjs'; export { start } from './libraries/${file}.mjs';`;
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

export async function measureInBrowser({ file, settings, rows }) {
  const folders = ASSET_FOLDERS.map((folder) => join(here, 'node_modules', folder));
  const assets = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const data = rows.flatMap((row) => row.inputs.flatMap((input) => input.file ?? []));
  const routes = Object.fromEntries([...assets, ...data].map(routeTo));
  const server = await serve(
    { ...routes, '/': '<!doctype html>', '/run.mjs': await scriptFor(file) },
    { isolated: true },
  );
  const asUrls = (key, value) => (key === 'file' ? `/${basename(value)}` : value);
  const chromium = findBrowsers().find(({ name }) => name === 'Chromium');
  if (!chromium) throw new Error('The browser benchmark needs Chromium');
  const browser = await chromium.launch();
  try {
    const job = async (script, settings, rows) => {
      const { measure, start } = await import(script);
      return measure(await start(settings), JSON.parse(rows));
    };
    const inPage = { ...settings, assets: `${server.url}/` };
    return await withPage(browser, server.url, (page) =>
      page.evaluate(job, '/run.mjs', inPage, JSON.stringify(rows, asUrls)),
    );
  } finally {
    await browser.close();
    await server.close();
  }
}
