// `npm run docs`: writes the API reference, from the doc comments, to .build/reference.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './build.mjs';
import { ENTRIES } from './entries.mjs';
import { buildFolder, root, runPackage } from './shell.mjs';

await build({ declarations: true });

const types = join(buildFolder, 'reference-types');
rmSync(types, { recursive: true, force: true });
cpSync(join(root, 'dist', 'types'), types, { recursive: true });

// Most functions are constants of a callable type, whose parameters TypeDoc shows only if it is told so.
for (const file of readdirSync(types, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const text = readFileSync(join(types, file), 'utf8');
  const exampleOfConstant = /@example(?:(?!\*\/)[^])*\*\/\n(?:export )?declare const/g;
  writeFileSync(join(types, file), text.replace(exampleOfConstant, '@function\n * $&'));
}

// TypeDoc would name each entry after its file.
const modules = [['index.d.ts', 'ndwasm'], ...ENTRIES.map((name) => [`entries/${name}/index.d.ts`, `ndwasm/${name}`])];
for (const [file, name] of modules) {
  writeFileSync(join(types, file), `/** @module ${name} */\n${readFileSync(join(types, file), 'utf8')}`);
}
const files = modules.map(([file]) => file);

const out = join(buildFolder, 'reference');
const settings = {
  compilerOptions: {
    strict: true,
    module: 'preserve',
    target: 'es2022',
    types: [],
    paths: { ndwasm: ['./index.d.ts'] },
  },
  files,
  typedocOptions: {
    entryPoints: files,
    out,
    name: 'ndwasm',
    readme: 'none',
    disableSources: true,
    excludeExternals: true,
    treatWarningsAsErrors: true,
    // Helper types stay out of the API on purpose.
    validation: { notExported: false },
  },
};
writeFileSync(join(types, 'tsconfig.json'), JSON.stringify(settings));
runPackage('typedoc/bin/typedoc', [], { cwd: types });
console.log(`Open ${join(out, 'index.html')}`);
