// Writes the package's entries and type declarations to dist.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { embed } from './embed.mjs';
import { ENTRIES } from './entries.mjs';
import { root, runPackage } from './shell.mjs';

const dist = join(root, 'dist');
const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
};
// Lines are kept short, since Node prints the whole line that an uncaught error came from.
const COMMON_JS = { format: 'cjs', lineLimit: 120 };

// The library keeps the exports of js/internals.ts on Tensor, under this key, where the other entries find them.
const INTERNALS_KEY = "Symbol.for('ndwasm.internals')";
const PROVIDE_INTERNALS = `
  import { Tensor } from './js/index.ts';
  import * as internals from './js/internals.ts';
  Object.defineProperty(Tensor, ${INTERNALS_KEY}, { value: internals });`;

const source = (contents) => ({ contents, resolveDir: root });
const exportsOf = ({ metafile }) => Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint).exports;

/** In Node, `import` gets the CommonJS build too, so that a process has one heap and one Tensor class. */
function writeNodeEntry(folder, names, types) {
  const aliases = names.map((name) => `_${name} as ${name}`).join(', ');
  const bindings = names.map((name) => `${name}: _${name}`).join(', ');
  const lines = ["import nd from './node.js';", `const { ${bindings} } = nd;`, `export { ${aliases} };`];
  // Node scans an imported CommonJS file for its exports. That is slow for the bundle, so it imports this stub instead.
  writeFileSync(join(folder, 'node.js'), "const nd = require('./index.js');\nmodule.exports = nd;\n");
  writeFileSync(join(folder, 'node.mjs'), `${lines.join('\n')}\n`);
  writeFileSync(join(folder, 'node.d.mts'), `export * from '${types}';\n`);
}

/** Plain properties, since esbuild's getters for hundreds of exports take milliseconds to define. */
function commonJsEntry(names) {
  return source(`'use strict';
    import * as nd from './js/index.ts';
    ${PROVIDE_INTERNALS}
    module.exports = { ${names.map((name) => `${name}: nd.${name}`).join(', ')} };
    Object.defineProperty(module.exports, '__esModule', { value: true });`);
}

/** Leaves 'ndwasm' and js/internals.ts out of a bundle, which takes both from the built library at `path`. */
const usingLibraryAt = (path) => ({
  name: 'library',
  setup(bundler) {
    bundler.onResolve({ filter: /^ndwasm$/ }, () => ({ path, external: true }));
    bundler.onLoad({ filter: /[\\/]js[\\/]internals\.ts$/ }, async (file) => {
      const names = exportsOf(await build({ entryPoints: [file.path], format: 'esm', metafile: true, write: false }));
      return { contents: `import { Tensor } from 'ndwasm'; export const { ${names} } = Tensor[${INTERNALS_KEY}];` };
    });
  },
});

/** An entry has the same files as the library itself, but for the classic script. */
async function bundleEntry(name) {
  const folder = join(dist, 'entries', name);
  const bundle = (file, options) =>
    build({
      ...OPTIONS,
      ...options,
      entryPoints: [`js/entries/${name}/index.ts`],
      // An optional peer dependency, which only those who import ndwasm/zarr install.
      external: ['zarrita'],
      plugins: [usingLibraryAt(`../../${file}`)],
      outfile: join(folder, file),
    });
  const [esm] = await Promise.all([bundle('index.mjs', { format: 'esm' }), bundle('index.js', COMMON_JS)]);
  writeNodeEntry(folder, exportsOf(esm), `../../types/entries/${name}/index.js`);
}

export async function bundleLibrary(wasmFolder) {
  const plugins = embed(wasmFolder, dist);
  const esm = await build({
    ...OPTIONS,
    stdin: source(`export * from './js/index.ts'; ${PROVIDE_INTERNALS}`),
    plugins: [plugins.standalone],
    format: 'esm',
    outfile: 'dist/index.mjs',
  });
  const names = exportsOf(esm);
  await build({
    ...OPTIONS,
    ...COMMON_JS,
    stdin: commonJsEntry(names),
    plugins: [plugins.withFiles],
    outfile: 'dist/index.js',
  });
  await build({
    ...OPTIONS,
    stdin: commonJsEntry(names),
    plugins: [plugins.standalone],
    format: 'iife',
    globalName: 'nd',
    outfile: 'dist/global.js',
  });
  writeNodeEntry(dist, names, './types/index.js');

  rmSync(join(dist, 'entries'), { recursive: true, force: true });
  await Promise.all(ENTRIES.map(bundleEntry));
}

export function writeDeclarations() {
  rmSync(join(dist, 'types'), { recursive: true, force: true });
  runPackage('typescript/bin/tsc', ['-p', 'js/scripts/tsconfig.declarations.json'], { stdio: ['ignore', 2, 2] });
}
