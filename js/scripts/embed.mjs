// Turns what Emscripten built into the module 'ndwasm:compiled', so that the bundle needs no other file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { transformSync } from 'esbuild';

/** The glue without its UMD tail, which bundlers would mistake for the exports of our module. */
function readGlue(folder) {
  const text = readFileSync(join(folder, 'ndwasm.js'), 'utf8');
  const tail = text.search(/if \(typeof exports === 'object' && typeof module === 'object'\)/);
  if (tail < 0) throw new Error("Emscripten's glue does not end as expected");
  return text.slice(0, tail);
}

function compiledModule(folder) {
  const glue = readGlue(folder);
  const wasm = deflateRawSync(readFileSync(join(folder, 'ndwasm.wasm')), { level: 9, memLevel: 9 });
  // Workers get text of their own, since a user's bundler may rewrite the function into one that cannot stand alone.
  const workerScript = transformSync(`${glue}; createModule();`, { minify: true }).code;
  return `
    export const packedWasm = "${wasm.toString('base64')}";
    export const workerScript = ${JSON.stringify(workerScript)};
    export function glue(process, require, Worker, global = {}, __filename = '.', __dirname = '.') {
      ${glue}
      return createModule;
    }`;
}

/** An esbuild plugin that embeds the wasm module in `folder`. */
export function embed(folder) {
  const contents = compiledModule(folder);
  return {
    name: 'embed',
    setup(build) {
      build.onResolve({ filter: /^ndwasm:compiled$/ }, () => ({ path: 'compiled', namespace: 'ndwasm' }));
      build.onLoad({ filter: /./, namespace: 'ndwasm' }, () => ({ contents }));
    },
  };
}
