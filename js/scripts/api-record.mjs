// `npm run api`: fails if the built package has lost or changed anything in the record of its public API.
// `npm run api -- --update`: rewrites the record, so that a deliberate change shows in a diff.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from './build.mjs';
import { ENTRIES } from './entries.mjs';
import { buildFolder, fail, root } from './shell.mjs';

const { values } = parseArgs({ options: { update: { type: 'boolean' } } });
await build({ declarations: true });

const require = createRequire(join(root, 'package.json'));
const ts = require('typescript');
const manifest = require('./package.json');

/** What a program finds at run time: each export and its type, those in namespaces and on classes included. */
function valuesIn(object, prefix) {
  return Object.entries(object).flatMap(([name, value]) => {
    if (typeof value === 'object' && value !== null) return valuesIn(value, `${prefix}${name}.`);
    const members = Reflect.ownKeys(value?.prototype ?? {}).filter((key) => key !== 'constructor');
    // Node's own symbols are described differently from one version to the next.
    const named = members.filter((key) => typeof key === 'string');
    return [`${prefix}${name}: ${typeof value}`, ...named.map((key) => `${prefix}${name}#${key}`)];
  });
}

/** The names that the entries export, and every declaration that they lead to. Where one stands does not count. */
function typesOf(entries) {
  const program = ts.createProgram(Object.values(entries), { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isOurs = (file) => resolve(file.fileName).startsWith(join(root, 'dist'));

  const statements = new Set();
  function follow(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) addDeclarationsOf(target(symbol));
    ts.forEachChild(node, follow);
  }
  function add(statement) {
    if (!statement || statements.has(statement) || !isOurs(statement.getSourceFile())) return;
    statements.add(statement);
    follow(statement);
  }
  function addDeclarationsOf(symbol) {
    const isTopLevel = ({ parent }) => parent && (ts.isSourceFile(parent) || ts.isModuleBlock(parent));
    for (const declaration of symbol.declarations ?? []) {
      if (!ts.isModuleDeclaration(declaration)) add(ts.findAncestor(declaration, isTopLevel));
    }
  }
  function exportsOf(module, prefix) {
    return checker.getExportsOfModule(module).flatMap((exported) => {
      const symbol = target(exported);
      if (symbol.flags & ts.SymbolFlags.ValueModule) return exportsOf(symbol, `${prefix}${exported.name}.`);
      addDeclarationsOf(symbol);
      return prefix + exported.name + (symbol.name === exported.name ? '' : ` = ${symbol.name}`);
    });
  }

  const names = Object.entries(entries).flatMap(([name, path]) => {
    const file = program.getSourceFile(path);
    // ndwasm/jest augments the types of Jest and Vitest, so those declarations are part of the API.
    file.statements.filter(ts.isModuleDeclaration).forEach(add);
    return exportsOf(checker.getSymbolAtLocation(file), `${name}: `);
  });
  const print = (node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?|import\("\.[^"]*"\)\.|^ *private .*\n/gm, '')
      // TypeScript prints each element of a tuple on its own line. This joins them again.
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/,\n */g, ', ');
  return { names, declarations: Array.from(statements, print) };
}

const entries = Object.entries(manifest.exports)
  .filter(([, entry]) => entry.default)
  .flatMap(([path, entry]) =>
    (path.includes('*') ? ENTRIES : ['']).map((name) => [
      manifest.name + path.slice(1).replace('*', name),
      join(root, entry.default.types.replace('*', name)),
    ]),
  );
const { names, declarations } = typesOf(Object.fromEntries(entries));
const sections = {
  'Values at run time': [
    ...valuesIn(require('ndwasm'), ''),
    ...ENTRIES.flatMap((name) => valuesIn(require(`ndwasm/${name}`), `ndwasm/${name}: `)),
  ],
  'Exports in the type declarations': names,
  Declarations: declarations,
};
const text = Object.entries(sections).map(([title, lines]) => `\n# ${title}\n${lines.sort().join('\n')}\n`);

const record = join(root, 'tests', 'api-record.txt');
const current = values.update ? record : join(buildFolder, 'api-record.txt');
writeFileSync(current, `# The public API. \`npm run api -- --update\` writes this file.\n${text.join('')}`);

const compare = ['diff', '--no-index', '--no-color', '--no-ext-diff', '--minimal', record, current];
const { stdout: changes, stderr, error } = spawnSync('git', compare, { encoding: 'utf8', maxBuffer: Infinity });
if (error || stderr) fail(String(error ?? stderr));
const advice = 'run `npm run api -- --update`.';
if (/^-(?!--)/m.test(changes)) fail(`${changes}\nThe public API has changed. If that is meant, ${advice}`);
console.log(changes ? `The public API has only grown. To protect what is new, ${advice}` : 'The record is current.');
