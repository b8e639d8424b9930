// The build's step that keeps JavaScriptCore from giving an indirect call's exception to the wrong handler.
const { execFileSync } = require('node:child_process');
const { readdirSync } = require('node:fs');
const { readFile } = require('node:fs/promises');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const loadWabt = require('wabt');
const { temporaryFolder } = require('../files/support');
const { findEngines } = require('./engines');

const CALL = '(call_indirect (type $nothing) (i32.const 0))';
const handler = (number) => `(return (i32.const ${number}))`;

/** By what follows the call: a function's body, and the handler that the specification gives the exception to. */
const CASES = {
  try: [`${CALL} try nop catch_all ${handler(1)} end`, 'none'],
  'try in a try': [`try ${CALL} try nop catch_all ${handler(1)} end catch_all ${handler(2)} end`, 2],
  catch: [`try ${CALL} catch $error ${handler(1)} end`, 1],
  catch_all: [`try ${CALL} catch_all ${handler(1)} end`, 1],
  delegate: [`try try try ${CALL} delegate 1 catch_all ${handler(1)} end catch_all ${handler(2)} end`, 2],
  'the end of a try': [`try try ${CALL} end catch_all ${handler(1)} end`, 1],
  'the end of a handler': [`try throw $error catch_all ${CALL} end try nop catch_all ${handler(1)} end`, 'none'],
  'another handler': [`try throw $error catch $error ${CALL} catch_all ${handler(1)} end`, 'none'],
  'another call': [`try ${CALL} ${CALL} catch_all ${handler(1)} end`, 1],
};

const place = temporaryFolder();

async function assemble(name, bodies) {
  const functions = Object.entries(bodies).map(
    ([name, body]) => `(func (export "${name}") (result i32) ${body} i32.const 0)`,
  );
  const text = `(module (type $nothing (func)) (tag $error) (table funcref (elem $fail)) (func $fail throw $error)
    ${functions.join('\n')})`;
  return place(name, (await loadWabt()).parseWat(name, text, { exceptions: true }).toBinary({}).buffer);
}

/** Jest cannot load an ES module, so another process calls it. */
function callScript(name, ...args) {
  const url = pathToFileURL(require.resolve('../../js/scripts/indirect-calls.mjs'));
  const script = `import(${JSON.stringify(url)}).then((script) => script.${name}(...${JSON.stringify(args)}))`;
  execFileSync(process.execPath, ['-e', script], { stdio: 'pipe' });
}

const mapCases = (pick) => Object.fromEntries(Object.entries(CASES).map(([name, row]) => [name, pick(row)]));

let padded;
beforeAll(async () => {
  padded = place('padded.wasm');
  callScript(
    'padIndirectCalls',
    await assemble(
      'cases.wasm',
      mapCases(([body]) => body),
    ),
    padded,
  );
});

describe('the check', () => {
  test('passes padded code, and the module in the package', () => {
    const dist = dirname(require.resolve('ndwasm'));
    const shipped = join(
      dist,
      readdirSync(dist).find((file) => file.endsWith('.wasm')),
    );
    for (const file of [padded, shipped]) expect(() => callScript('checkIndirectCalls', file)).not.toThrow();
  });

  test.each(Object.keys(CASES))('finds a call before %s, among safe ones', async (name) => {
    const file = await assemble('unsafe.wasm', { before: `${CALL} nop`, unsafe: CASES[name][0], after: `${CALL} nop` });
    expect(() => callScript('checkIndirectCalls', file)).toThrow(/has [12] indirect calls with no nop/);
  });

  test('does not pass a listing in which it finds no call at all', async () => {
    const file = await assemble('direct.wasm', { direct: 'call $fail' });
    expect(() => callScript('checkIndirectCalls', file)).toThrow(/shows no indirect call, so it cannot be checked/);
  });
});

function handlersReached(_, bytes) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(bytes)));
  const reached = (call) => {
    try {
      return call();
    } catch (error) {
      return error instanceof WebAssembly.Exception ? 'none' : String(error);
    }
  };
  return Object.fromEntries(Object.entries(exports).map(([name, call]) => [name, reached(call)]));
}

for (const { name, run } of findEngines().filter(({ hasThreads }) => hasThreads)) {
  test(`in padded code, each exception reaches its handler in ${name}`, async () => {
    expect(await run(handlersReached, [...(await readFile(padded))])).toEqual(mapCases(([, expected]) => expected));
  });
}
