// Writes the package's entries and type declarations to dist.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { embed } from './embed.mjs';
import { root, runPackage } from './shell.mjs';

const dist = join(root, 'dist');

/** In Node, `import` gets the CommonJS build too, so that a process has one heap and one Tensor class. */
function writeNodeEntry(names) {
  const aliases = names.map((name) => `_${name} as ${name}`).join(', ');
  const bindings = names.map((name) => `${name}: _${name}`).join(', ');
  const lines = ["import nd from './node.js';", `const { ${bindings} } = nd;`, `export { ${aliases} };`];
  // Node scans an imported CommonJS file for its exports. That is slow for the bundle, so it imports this stub instead.
  writeFileSync(join(dist, 'node.js'), "const nd = require('./index.js');\nmodule.exports = nd;\n");
  writeFileSync(join(dist, 'node.mjs'), `${lines.join('\n')}\n`);
  writeFileSync(join(dist, 'node.d.mts'), "export * from './types/index.js';\n");
}

/** Plain properties, since esbuild's getters for hundreds of exports take milliseconds to define. */
function commonJsEntry(names) {
  const contents = `
    import * as nd from './js/index.ts';
    module.exports = { ${names.map((name) => `${name}: nd.${name}`).join(', ')} };
    Object.defineProperty(module.exports, '__esModule', { value: true });`;
  return { contents: `'use strict';${contents}`, resolveDir: root };
}

export async function bundleLibrary(wasmFolder) {
  const plugins = embed(wasmFolder, dist);
  const options = {
    absWorkingDir: root,
    bundle: true,
    target: 'es2022',
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
  };
  const { metafile } = await build({
    ...options,
    entryPoints: ['js/index.ts'],
    plugins: [plugins.standalone],
    format: 'esm',
    outfile: 'dist/index.mjs',
  });
  const names = metafile.outputs['dist/index.mjs'].exports;
  await build({
    ...options,
    stdin: commonJsEntry(names),
    plugins: [plugins.withFiles],
    format: 'cjs',
    // Lines are kept short, since Node prints the whole line that an uncaught error came from.
    lineLimit: 120,
    outfile: 'dist/index.js',
  });
  await build({
    ...options,
    stdin: commonJsEntry(names),
    plugins: [plugins.standalone],
    format: 'iife',
    globalName: 'nd',
    outfile: 'dist/global.js',
  });
  writeNodeEntry(names);
}

export function writeDeclarations() {
  rmSync(join(dist, 'types'), { recursive: true, force: true });
  runPackage('typescript/bin/tsc', ['-p', 'js/scripts/tsconfig.declarations.json'], { stdio: ['ignore', 2, 2] });
}
