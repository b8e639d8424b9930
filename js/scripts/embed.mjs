// Turns what Emscripten built into the module 'ndwasm:compiled', so that a bundle needs no other file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { fingerprint, root } from './shell.mjs';
import { tool } from './toolchain.mjs';

/** The glue without its UMD tail, which bundlers would mistake for the exports of our module. */
function readGlue(folder) {
  const text = readFileSync(join(folder, 'ndwasm.js'), 'utf8');
  const tail = text.search(/if \(typeof exports === 'object' && typeof module === 'object'\)/);
  if (tail < 0) throw new Error("Emscripten's glue does not end as expected");
  return text.slice(0, tail);
}

/** fflate builds tables as it loads. Inside a function, that costs nothing where Node's zlib does the work. */
function unpacker() {
  const entryPoints = [join(root, 'js', 'scripts', 'unpack.mjs')];
  return buildSync({ entryPoints, bundle: true, minify: true, globalName: 'inner', write: false }).outputFiles[0].text;
}

/** libdeflate packs the module 5% smaller than zlib. Its program writes gzip, whose header and trailer are cut off. */
function deflated(bytes) {
  return execFileSync(tool('libdeflate-gzip'), ['-12'], { input: bytes, maxBuffer: Infinity }).subarray(10, -8);
}

function sharedExports(folder) {
  const glue = transformSync(readGlue(folder), { minify: true }).code;
  // Workers get text of their own, since a user's bundler may rewrite the function into one that cannot stand alone.
  return `
    export const workerScript = ${JSON.stringify(`${glue}createModule();`)};
    export function unpack(text) {
      ${unpacker()}
      return inner.unpack(text);
    }
    export function glue(process, require, Worker, global = {}, __filename = '.', __dirname = '.') {
      ${glue}
      return createModule;
    }`;
}

function plugin(contents) {
  return {
    name: 'embed',
    setup(build) {
      build.onResolve({ filter: /^ndwasm:compiled$/ }, () => ({ path: 'compiled', namespace: 'ndwasm' }));
      build.onResolve({ filter: /packed/, namespace: 'ndwasm' }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: 'ndwasm' }, () => ({ contents }));
    },
  };
}

/**
 * Two esbuild plugins, from the wasm module in `folder`. Unpacking is half of the time that an import takes
 * in Node, so CommonJS also gets a plain copy in `dist`, and falls back on the packed one once it has been bundled.
 */
export function embed(folder, dist) {
  const wasm = join(folder, 'ndwasm.wasm');
  const packed = JSON.stringify(deflated(readFileSync(wasm)).toString('base64'));
  // With its hash in its name, no other file beside a user's bundle can be mistaken for it.
  const name = `ndwasm-${fingerprint([wasm])}.wasm`;
  mkdirSync(dist, { recursive: true });
  for (const old of readdirSync(dist).filter((file) => file.endsWith('.wasm'))) rmSync(join(dist, old));
  writeFileSync(join(dist, name), readFileSync(wasm));
  writeFileSync(join(dist, 'packed.js'), `module.exports = ${packed};\n`);

  const shared = sharedExports(folder);
  return {
    standalone: plugin(`export const wasmPath = undefined, packedWasm = () => ${packed}; ${shared}`),
    withFiles: plugin(`
      export const wasmPath = typeof __dirname === 'string' ? __dirname + '/${name}' : undefined;
      export const packedWasm = () => require('./packed.js'); ${shared}`),
  };
}
