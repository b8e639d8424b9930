// Runs the code that documentation shows, and holds it to what its comments say:
//
//     nd.add([1], 2) // [3]                    a JavaScript literal is the value, with tensors as `tolist()` gives them
//     console.log(t.shape); // [2, 3]          or the value that is logged
//     nd.zeros([-1]); // throws ValueError     the name of an error is what is thrown
//
// Any other comment is prose. `nd` is defined, and so is each entry, as `signal` for ndwasm/signal. Imports work, and
// the current folder is a new one.
const { existsSync, mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { basename, join } = require('node:path');
const nd = require('ndwasm');
const ts = require('typescript');
const { ENTRIES } = require('../support/entries');

const AsyncFunction = (async () => {}).constructor;
const parse = (code) => ts.createSourceFile('snippet.ts', code, ts.ScriptTarget.Latest, true);

function isLiteral(node) {
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isLiteral);
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.every((property) => ts.isPropertyAssignment(property) && isLiteral(property.initializer));
  }
  if (ts.isPrefixUnaryExpression(node)) return isLiteral(node.operand);
  return ts.isLiteralExpression(node) || /^(true|false|null|undefined|NaN|Infinity)$/.test(node.getText());
}

function isLiteralText(text) {
  const { parseDiagnostics, statements } = parse(`(${text}\n)`);
  return parseDiagnostics.length === 0 && isLiteral(statements[0].expression.expression ?? statements[0]);
}

const commentAfter = (statement, code) => /^[ \t]*\/\/ *(.*)/.exec(code.slice(statement.end))?.[1];

/** The error that the comment after a statement says it throws, if any. */
const errorNamedAfter = (statement, code) =>
  /^(?:throws (?:an? )?)?([A-Z]\w*Error)\b/.exec(commentAfter(statement, code) ?? '')?.[1];

/** The code that checks a statement against the comment after it, if that claims anything. */
function checkOf(statement, code) {
  const comment = commentAfter(statement, code);
  if (comment === undefined) return undefined;
  let { expression } = statement;
  const title = JSON.stringify(expression.getText());
  const error = errorNamedAfter(statement, code);
  if (error) return `await checks.throws(${title}, async () => ${expression.getText()}, '${error}');`;
  if (!isLiteralText(comment)) return undefined;
  const logged = ts.isCallExpression(expression) && expression.expression.getText() === 'console.log';
  if (logged && expression.arguments.length !== 1) return undefined;
  if (logged) [expression] = expression.arguments;
  return `checks.gives(${title}, (${expression.getText()}), (${comment}\n));`;
}

/** Plain JavaScript with the checks written in, and how many there are. A syntax error is thrown. */
function compile(code) {
  const edits = [];
  const visit = (node) => {
    const check = ts.isExpressionStatement(node) && checkOf(node, code);
    if (check) edits.unshift({ node, check });
    else ts.forEachChild(node, visit);
  };
  visit(parse(code));
  const checked = edits.reduce(
    (text, { node, check }) => text.slice(0, node.getStart()) + check + text.slice(node.end),
    code,
  );
  const compilerOptions = { module: 'commonjs', target: 'es2022', esModuleInterop: true };
  const { outputText, diagnostics } = ts.transpileModule(checked, { compilerOptions, reportDiagnostics: true });
  if (diagnostics.length > 0) throw new SyntaxError(`${diagnostics[0].messageText} in:\n${code}`);
  return { script: outputText, claims: edits.length };
}

function plain(value) {
  if (value instanceof nd.Tensor) return value.tolist();
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, plain);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plain(field)]));
}

const checks = {
  gives: (code, value, literal) => expect({ [code]: plain(value) }).toEqual({ [code]: literal }),
  async throws(code, call, name) {
    const thrown = await call().then(
      () => 'nothing',
      (error) => error.name,
    );
    expect({ [code]: thrown }).toEqual({ [code]: name });
  },
};

/** Snippets name hosts that do not exist, so any URL stands for the file of that name in the current folder. */
async function fetchFromFolder(url) {
  const name = basename(new URL(url.url ?? url, 'http://localhost').pathname);
  return existsSync(name) ? new Response(readFileSync(name)) : new Response(null, { status: 404 });
}

/** Runs snippets in turn. Each sees the names that those before it declared, and may declare them anew. */
async function runSnippets(snippets) {
  const body = snippets.reduceRight((later, code) => `{\n${compile(code).script}\n${later}\n}`, '');
  const tests = [];
  const test = (_, run) => tests.push(run);
  const silent = new Proxy({}, { get: () => () => {} });
  const names = { nd, ...ENTRIES, checks, require, exports: {}, test, console: silent };

  const [before, { fetch }] = [process.cwd(), globalThis];
  const folder = mkdtempSync(join(tmpdir(), 'ndwasm-docs-'));
  process.chdir(folder);
  globalThis.fetch = fetchFromFolder;
  try {
    await new AsyncFunction(...Object.keys(names), body)(...Object.values(names));
    for (const run of tests) await run();
  } finally {
    globalThis.fetch = fetch;
    process.chdir(before);
    rmSync(folder, { recursive: true });
  }
}

module.exports = { compile, errorNamedAfter, parse, runSnippets };
