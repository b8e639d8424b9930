// A text reaches its variables and the array functions, and nothing else.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');

const source = (path) => join(__dirname, '..', '..', 'js', path);
const sourceOf = (folder) =>
  readdirSync(source(folder), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(source(join(folder, file)), 'utf8'))
    .join('\n');

/** Whether a name or an attribute means anything. `len` takes any value, and complains in other words. */
function exists(text, variables) {
  try {
    nd.evaluate(`len(${text})`, variables);
    return true;
  } catch (error) {
    return !/has no attribute|is neither a variable/.test(error.message);
  }
}

function keysOf(value) {
  if (value === null) return [];
  return [...Object.getOwnPropertyNames(value), ...keysOf(Object.getPrototypeOf(value))];
}

const isName = (key) => /^[a-z_]\w*$/i.test(key);
const a = nd.ones([2, 2]);

test('of the exports, only those of the array families are reachable', () => {
  const families = sourceOf('ops');
  const isOfFamily = (name) => new RegExp(`(export (const|function)|as) ${name}\\b`).test(families);
  const reachable = Object.keys(nd).filter((name) => exists(`np.${name}`));
  expect(reachable).toEqual(expect.arrayContaining(['add', 'linalg', 'fft', 'pi', 'takeAlongAxis']));
  expect(reachable.filter((name) => !isOfFamily(name))).toEqual([]);

  const hidden = `load save open savez parseNpy configure runtime ready shutdown setPrintoptions scope random Tensor
    evaluate expr fromObject comlinkHandler ValueError`.split(/\s+/);
  expect(hidden.filter((name) => !(name in nd) || exists(name) || exists(`np.${name}`))).toEqual([]);
});

test('every function of those families is reachable in Python spelling', () => {
  const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const families = readdirSync(source('ops'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const declared = families
    .filter(({ name }) => name !== 'random')
    .flatMap(({ name }) => [...sourceOf(`ops/${name}`).matchAll(/^export (?:const|function) ([a-z]\w*)/gm)]);
  const names = declared.map(([, name]) => name).filter((name) => name in nd);
  expect(names.length).toBeGreaterThan(250);
  expect(names.filter((name) => !exists(`np.${snakeCase(name)}`))).toEqual([]);
});

test('no global of JavaScript and no inherited property of the variables is a name', () => {
  const variables = Object.create({ inherited: a });
  const names = [
    ...keysOf(globalThis),
    ...keysOf(variables),
    'require',
    'module',
    'this',
    '__import__',
    '__builtins__',
  ];
  expect(names.filter((name) => isName(name) && exists(name, variables))).toEqual([]);
});

test.each([
  'np',
  'np.linalg',
  'np.add',
  'np.add.outer',
  'np.float32',
  'np.finfo(float)',
  'np.linalg.svd(a)',
  'len',
  'a.shape',
  '[1]',
  "'text'",
  'None',
  '...',
  '1.5',
  'a',
  'list',
  'record',
])('%s has no property of a JavaScript object', (object) => {
  const internals = ['storage', 'type', 'layout', 'items', 'names', 'run', 'attribute', 'secret'];
  const keys = [
    ...keysOf(function () {}),
    ...internals,
    'dispose',
    'withData',
    'toObject',
    'toJSON',
    'tobytes',
    'push',
  ];
  const variables = { a, list: [1, 2], record: { secret: 1 } };
  expect(exists(object, variables)).toBe(true);
  expect(keys.filter((key) => exists(`(${object}).${key}`, variables))).toEqual([]);
  for (const key of ['constructor', '__proto__', 'length']) {
    expect(() => nd.evaluate(`(${object})['${key}']`, variables)).toThrow(/^evaluate: /);
  }
});

test('the methods of a tensor are array functions, and a few that convert or fill', () => {
  const methods = keysOf(a).filter((key) => isName(key) && exists(`a.${key}`, { a }) && typeof a[key] === 'function');
  expect(methods.filter((name) => !exists(`np.${name}`)).sort()).toEqual(['fill', 'flatten', 'item', 'tolist', 'view']);
});

test('a text cannot call back, or get hold of a function', () => {
  const f = jest.fn();
  for (const text of [
    'f(a)',
    'fs[0](a)',
    'np.apply_along_axis(f, 0, a)',
    'np.apply_along_axis(fs[0], 0, a)',
    'np.apply_along_axis(np.sum, 0, a)',
    'np.pad(a, 1, f)',
    'np.pad(a, 1, mode=np.add)',
    'np.fuse(np.add)',
    'np.array_namespace_info()',
    'np.add',
    '(np.add,)',
  ]) {
    expect(() => nd.evaluate(text, { a, f, fs: [f] })).toThrow(TypeError);
  }
  expect(f).not.toHaveBeenCalled();
});

test('a keyword cannot set a prototype', () => {
  expect(() => nd.evaluate('a.sum(__proto__=a)', { a })).toThrow(/unknown option "__proto__"/);
});

test('a variable hides a name of NumPy', () => {
  expect(nd.evaluate('e + sum + np.e * 0', { e: 1, sum: 2 }).item()).toBe(3);
  expect(nd.evaluate('re - im', { re: 3, im: 1 }).item()).toBe(2);
});
