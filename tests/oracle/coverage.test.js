const { execFileSync } = require('node:child_process');
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { ENTRIES } = require('../support/entries');
const { EXPORT_ROWS } = require('../support/export-rows');
const { exportNamed } = require('./rows');

const NAMESPACES = ['linalg', 'fft', 'random', ...Object.keys(ENTRIES)];

/** These have tests of their own, because NumPy has nothing to compare them with. */
const WITHOUT_COUNTERPART = ['ready', 'configure', 'runtime', 'shutdown', 'scope'];

/** These are asynchronous, and the tests of files compare them with NumPy. */
const FILE_FUNCTIONS = `load save loadNpz open openNpz savez savezCompressed loadObject loadSafetensors openSafetensors
  saveSafetensors zarr.openZarr loadtxt genfromtxt loadTable savetxt`.split(/\s+/);

const rowsByFile = JSON.parse(execFileSync(process.execPath, [join(__dirname, 'list-rows.js')], { encoding: 'utf8' }));
const rows = Object.values(rowsByFile).flat();

test('every exported function has a row', () => {
  const inNamespaces = NAMESPACES.flatMap((space) => Object.keys(exportNamed(space)).map((name) => `${space}.${name}`));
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

describe('a family has the same name in every layer', () => {
  const root = join(__dirname, '..', '..');
  const foldersIn = (path) =>
    readdirSync(join(root, path), { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  const families = foldersIn('js/ops');
  const textOf = (path) =>
    readdirSync(join(root, path))
      .map((file) => readFileSync(join(root, path, file), 'utf8'))
      .join();

  test('and each layer has every family', () => {
    expect(foldersIn('cpp/ops').filter((name) => name !== 'common')).toEqual(families);
    expect(foldersIn('tests/ops')).toEqual(families);
    expect([...new Set(EXPORT_ROWS.map(({ family }) => family))].filter((name) => name !== 'io')).toEqual(families);
  });

  describe.each(families)('%s', (family) => {
    const names = EXPORT_ROWS.filter((row) => row.family === family && typeof exportNamed(row.name) === 'function').map(
      ({ name }) => name,
    );

    test('has its exports in js/ops', () => {
      const source = textOf(`js/ops/${family}`);
      expect(names.filter((name) => !source.includes(`'${name}'`))).toEqual([]);
    });

    test('has their rows in tests/ops', () => {
      const own = Object.entries(rowsByFile).flatMap(([file, found]) =>
        file.startsWith(join('ops', family)) ? found : [],
      );
      expect(names.filter((name) => !own.map(exportNamed).includes(exportNamed(name)))).toEqual([]);
    });
  });
});
