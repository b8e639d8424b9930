const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const nd = require('ndwasm');
const { exportNamed } = require('./rows');

const NAMESPACES = ['linalg', 'fft', 'random'];

/** These have tests of their own, because NumPy has nothing to compare them with. */
const WITHOUT_COUNTERPART = ['ready', 'configure', 'runtime', 'shutdown', 'scope'];

/** These are asynchronous, and the tests of files compare them with NumPy. */
const FILE_FUNCTIONS = ['load', 'save', 'loadNpz', 'open', 'openNpz', 'savez', 'savezCompressed'];

const rows = JSON.parse(execFileSync(process.execPath, [join(__dirname, 'list-rows.js')], { encoding: 'utf8' }));

test('every exported function has a row', () => {
  const inNamespaces = NAMESPACES.flatMap((space) => Object.keys(nd[space] ?? {}).map((name) => `${space}.${name}`));
  const isClass = (name) => /(^|\.)[A-Z]/.test(name);
  const functions = [...Object.keys(nd), ...inNamespaces].filter(
    (name) => typeof exportNamed(name) === 'function' && !isClass(name),
  );
  // An alias is the same function object, and so shares the row.
  const covered = new Set([...rows, ...WITHOUT_COUNTERPART, ...FILE_FUNCTIONS].map(exportNamed));
  expect(functions).toContain('add');
  expect(functions.filter((name) => !covered.has(exportNamed(name)))).toEqual([]);
});

test('every row is named for an export', () => {
  expect(rows.filter((name) => exportNamed(name) === undefined)).toEqual([]);
});
