// Keeps docs/missing-names.md true: each of its sections lists exactly the names that NumPy has and ndwasm lacks.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { callPython } = require('.');

const page = readFileSync(join(__dirname, '..', '..', 'docs', 'missing-names.md'), 'utf8');

/** For each heading: Python for NumPy's public names, and the object that would have them here. */
const OWNERS = {
  np: ['dir(np)', nd],
  'np.linalg': ['np.linalg.__all__', nd.linalg],
  'np.fft': ['np.fft.__all__', nd.fft],
  'np.random': ['dir(np.random)', nd.random],
  'np.random.Generator': ['dir(np.random.Generator)', nd.random.defaultRng(0)],
  'np.random.RandomState': ['dir(np.random.RandomState)', new nd.random.RandomState(0)],
  'np.ndarray': ['dir(np.ndarray)', nd.zeros([1])],
  'np.ufunc': ['dir(np.ufunc)', nd.add],
};

const spelledHere = (name) => (name === 'ix_' ? 'ix' : name.replace(/_([a-z\d])/g, (_, next) => next.toUpperCase()));
const codeIn = (text) => Array.from(text.matchAll(/`([^`]+)`/g), ([, code]) => code);

/** The cells of the rows under each heading of the second level. */
const rowsByHeading = Object.fromEntries(
  page
    .split(/^## /m)
    .slice(1)
    .map((section) => [
      codeIn(section)[0],
      Array.from(section.matchAll(/^\| (`.*?) \|(.*)\|$/gm), ([, names, advice]) => ({ names, advice })),
    ]),
);

test('the page has a section for each namespace and class', () => {
  expect(Object.keys(rowsByHeading)).toEqual(Object.keys(OWNERS));
});

test.each(Object.keys(OWNERS))('the page lists what is missing from %s, and nothing else', (heading) => {
  const [python, ours] = OWNERS[heading];
  const inNumpy = callPython(`lambda: ${python}`).filter((name) => !name.startsWith('_'));
  const missing = inNumpy.filter((name) => !(spelledHere(name) in ours));
  const listed = rowsByHeading[heading].flatMap(({ names }) => codeIn(names));
  expect(inNumpy.length).toBeGreaterThan(missing.length);
  expect({
    toAdd: missing.filter((name) => !listed.includes(name)),
    toStrike: listed.filter((name, i) => !missing.includes(name) || listed.indexOf(name) < i),
  }).toEqual({ toAdd: [], toStrike: [] });
});

test('every row says what to do instead, with functions that exist', () => {
  const rows = Object.values(rowsByHeading).flat();
  expect(rows.filter(({ advice }) => advice.trim() === '')).toEqual([]);
  const paths = Array.from(page.matchAll(/\bnd\.(\w+(?:\.\w+)*)/g), ([, path]) => path);
  expect(paths).toContain('concatenate');
  expect(paths.filter((path) => path.split('.').reduce((owner, key) => owner?.[key], nd) === undefined)).toEqual([]);
});
