// Runs each @example in the doc comments; see snippets.js.
const { join } = require('node:path');
const nd = require('ndwasm');
const ts = require('typescript');
const { ENTRIES } = require('../support/entries');
const { compile, runSnippets } = require('./snippets');
const { EXAMPLES } = require('./sources');

const source = join(__dirname, '..', '..', 'js');

/** Each exported function, those in namespaces included, as `{ name, value, hasExample }`. */
function exportedFunctions() {
  const entries = [
    [nd, join(source, 'index.ts'), ''],
    ...Object.entries(ENTRIES).map(([name, entry]) => [entry, join(source, 'entries', name, 'index.ts'), `${name}.`]),
  ];
  const files = entries.map(([, file]) => file);
  const program = ts.createProgram(files, {
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const within = (object, symbol, prefix) =>
    Object.entries(object).flatMap(([key, value]) => {
      const exported = checker.tryGetMemberInModuleExports(key, symbol);
      const member = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (member.flags & ts.SymbolFlags.ValueModule) return within(value, member, `${prefix}${key}.`);
      if (typeof value !== 'function' || member.flags & ts.SymbolFlags.Class) return [];
      const hasExample = member.getJsDocTags(checker).some((tag) => tag.name === 'example');
      return { name: prefix + key, value, hasExample };
    });
  const symbolOf = (file) => checker.getSymbolAtLocation(program.getSourceFile(file));
  return entries.flatMap(([entry, file, prefix]) => within(entry, symbolOf(file), prefix));
}

afterAll(() => nd.shutdown());

test.each(EXAMPLES)('%s: %s', async (_, code) => {
  expect(compile(code).claims).toBeGreaterThan(0);
  await runSnippets([code]);
});

test('every exported function has an example', () => {
  const functions = exportedFunctions();
  // An alias is the same function object, and so shares the example.
  const shown = new Set(functions.filter(({ hasExample }) => hasExample).map(({ value }) => value));
  expect(shown).toContain(nd.add);
  expect(functions.filter(({ value }) => !shown.has(value)).map(({ name }) => name)).toEqual([]);
});
