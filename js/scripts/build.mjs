// `npm run build`: installs what is missing, and rebuilds what has changed.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkIndirectCalls, padIndirectCalls } from './indirect-calls.mjs';
import { buildFolder, filesIn, fingerprint, root, unlessDone } from './shell.mjs';
import { installEverything } from './toolchain.mjs';
import { buildTools } from './tools.mjs';
import { buildOrReuseWasm, WASM_FILES } from './wasm-cache.mjs';

/** Gives a folder with the WASM_FILES of `linked`, made safe for every engine. */
async function finishWasm(linked) {
  const folder = join(buildFolder, 'finished');
  const [glue, wasm] = WASM_FILES;
  const inputs = [join(linked, glue), join(linked, wasm), join(root, 'js', 'scripts', 'indirect-calls.mjs')];
  await unlessDone(join(folder, 'stamp'), fingerprint(inputs), async () => {
    rmSync(folder, { recursive: true, force: true });
    cpSync(join(linked, glue), join(folder, glue));
    await padIndirectCalls(join(linked, wasm), join(folder, wasm));
    checkIndirectCalls(join(folder, wasm));
  });
  return folder;
}

export async function build({ declarations = !process.env.NDWASM_QUICK_LINK } = {}) {
  await installEverything();
  const wasmFolder = await finishWasm(await buildOrReuseWasm());
  // A dynamic import, since bundle.mjs needs packages that may only just have been installed.
  const { bundleLibrary, writeDeclarations } = await import('./bundle.mjs');
  const stamps = join(buildFolder, 'stamps');
  if (!existsSync(join(root, 'dist'))) rmSync(stamps, { recursive: true, force: true });

  const sources = [...filesIn('js'), join(root, 'package-lock.json'), join(root, 'tsconfig.json')];
  const compiled = WASM_FILES.map((name) => join(wasmFolder, name));
  await unlessDone(join(stamps, 'bundle'), fingerprint([...sources, ...compiled]), () => bundleLibrary(wasmFolder));
  await unlessDone(join(stamps, 'tools'), fingerprint([...sources, ...compiled, ...filesIn('demo')]), buildTools);
  if (declarations) await unlessDone(join(stamps, 'types'), fingerprint(sources), writeDeclarations);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await build();
