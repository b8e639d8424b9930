// `npm run build`: installs what is missing, and rebuilds what has changed.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildWasm } from './cmake.mjs';
import { buildFolder, fingerprint, root, unlessDone } from './shell.mjs';
import { installEverything } from './toolchain.mjs';

function filesIn(folder) {
  const entries = readdirSync(join(root, folder), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export async function build() {
  await installEverything();
  const wasmFolder = await buildWasm();
  // It imports packages that may have been installed only now.
  const { bundleLibrary, writeDeclarations } = await import('./bundle.mjs');
  const stamps = join(buildFolder, 'stamps');
  if (!existsSync(join(root, 'dist'))) rmSync(stamps, { recursive: true, force: true });

  const sources = [...filesIn('js'), join(root, 'package-lock.json'), join(root, 'tsconfig.json')];
  const compiled = ['ndwasm.js', 'ndwasm.wasm'].map((name) => join(wasmFolder, name));
  await unlessDone(join(stamps, 'bundle'), fingerprint([...sources, ...compiled]), () => bundleLibrary(wasmFolder));
  if (!process.env.NDWASM_QUICK_LINK) await unlessDone(join(stamps, 'types'), fingerprint(sources), writeDeclarations);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await build();
