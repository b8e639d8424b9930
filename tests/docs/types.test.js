// Type-checks the code that the documentation shows, under `strict`. As when it runs, `nd` and the entries are defined,
// and each block of a page sees the names of those before it. A statement whose comment names an error
// is left out, a parameter in a `js` block needs no type, and a block that is not run may use names from elsewhere.
const ts = require('typescript');
const { ENTRY_NAMES } = require('../support/entries');
const { typeErrors } = require('../types/compilers');
const { errorNamedAfter, parse } = require('./snippets');
const { EXAMPLES, PAGES } = require('./sources');

const PREDEFINED = [
  "import * as nd from 'ndwasm';",
  "import { expect, test } from '@jest/globals';",
  ...ENTRY_NAMES.map((name) => `import * as ${name} from 'ndwasm/${name}';`),
].join('\n');

/** An import as `[name, statement]` for each name that it binds, so that a later one can replace it. */
function bindingsOf({ importClause, moduleSpecifier }) {
  const from = moduleSpecifier.getText();
  if (!importClause) return [[from, `import ${from};`]];
  const { name, namedBindings } = importClause;
  const named = namedBindings?.elements?.map((element) => [element.name.text, `{ ${element.getText()} }`]);
  const others = named ?? (namedBindings ? [[namedBindings.name.text, namedBindings.getText()]] : []);
  const clauses = name ? [[name.text, name.text], ...others] : others;
  return clauses.map(([bound, clause]) => [bound, `import ${clause} from ${from};`]);
}

/** The statements of a block as they can stand inside braces. Its imports are added to `imports`. */
function bodyOf({ code, marks = '' }, imports) {
  const edits = [];
  const replace = (node, text) => edits.unshift([node.getStart(), node.end, text]);
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) {
      for (const [name, statement] of bindingsOf(node)) imports.set(name, statement);
      replace(node, '');
    } else if (node.kind === ts.SyntaxKind.ExportKeyword) replace(node, '');
    else if (ts.isExpressionStatement(node) && errorNamedAfter(node, code)) replace(node, ';');
    else if (ts.isCallExpression(node) && node.expression.getText() === 'require') {
      replace(node, `(await import(${node.arguments[0].getText()}))`);
    } else ts.forEachChild(node, visit);
  };
  visit(parse(code));
  const body = edits.reduce((text, [start, end, insert]) => text.slice(0, start) + insert + text.slice(end), code);
  return marks ? body.replace(/$/gm, ` //${marks}`) : body;
}

/** One module for blocks that run in order. */
function programOf(blocks) {
  const imports = new Map();
  const bodies = [{ code: PREDEFINED }, ...blocks].map((block) => bodyOf(block, imports));
  return `${[...imports.values()].join('\n')}\n${bodies.reduceRight((later, body) => `{\n${body}\n${later}\n}`, '')}`;
}

/** The codes of the errors that a mark at the end of a line excuses. */
const EXCUSED = { '#js': [7006, 7019, 7031], '#fragment': [2304, 2552, 7006, 7031, 18004] };
const isExcused = ({ code, line }) => line?.match(/#\w+/g)?.some((mark) => EXCUSED[mark]?.includes(code));

const blockOf = ({ setup, code, language = 'js', excuse }) => ({
  code: setup ?? code,
  marks: (language[0] === 'j' ? ' #js' : '') + (excuse ? ' #fragment' : ''),
});
const CONTROL = "nd.zeros(2).astype('float31');";

test('the examples and the pages of the manual have sound types', () => {
  const programs = [
    ['control.ts', programOf([{ code: CONTROL }])],
    ...EXAMPLES.map(([file, code], i) => [`${file}.${i}.ts`, programOf([{ code }])]),
    ...PAGES.map(([page, blocks]) => [`${page}.ts`, programOf(blocks.map(blockOf))]),
  ];
  const errors = typeErrors(Object.fromEntries(programs)).filter((error) => !isExcused(error));
  const inControl = ({ file }) => file === 'control.ts';
  expect(errors.filter((error) => !inControl(error))).toEqual([]);
  expect(errors.filter(inControl)).toMatchObject([{ line: CONTROL }]);
});
