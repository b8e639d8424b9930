// npm builds a git dependency in a new folder on every install. Keeping the wasm saves it minutes of compiling.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildWasm } from './cmake.mjs';
import { filesIn, fingerprint, root } from './shell.mjs';
import { cacheFolder } from './toolchain.mjs';

export const WASM_FILES = ['ndwasm.js', 'ndwasm.wasm'];

const MOST_KEPT = 8;
const SETTINGS = [
  'CMakeLists.txt',
  'js/scripts/cmake.mjs',
  'js/scripts/environment.yml',
  'node_modules/binaryen/package.json',
];
const cache = join(cacheFolder, 'wasm');

function keep(folder, entry) {
  mkdirSync(cache, { recursive: true });
  // The entry is written under another name and then renamed, so that nobody sees it half written.
  const draft = mkdtempSync(`${entry}-`);
  for (const name of WASM_FILES) cpSync(join(folder, name), join(draft, name));
  rmSync(entry, { recursive: true, force: true });
  renameSync(draft, entry);

  const entries = readdirSync(cache).map((name) => join(cache, name));
  entries.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of entries.slice(MOST_KEPT)) rmSync(old, { recursive: true, force: true });
}

/** The folder that holds WASM_FILES for the present sources. Only an install takes them from the cache. */
export async function buildOrReuseWasm() {
  const { NDWASM_QUICK_LINK, EMCC_CFLAGS, npm_lifecycle_event: event } = process.env;
  if (NDWASM_QUICK_LINK || EMCC_CFLAGS) return buildWasm();
  const entry = join(cache, fingerprint([...filesIn('cpp'), ...SETTINGS.map((file) => join(root, file))]));
  if (event === 'prepare' && existsSync(entry)) return entry;
  const folder = await buildWasm();
  keep(folder, entry);
  return folder;
}
