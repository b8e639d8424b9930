const nd = require('ndwasm');
const { matchesNumpy, samples, grid, DEGENERATE_SHAPES, LAYOUTS } = require('../oracle');

const views = samples({ shapes: [[2, 3, 4]], layouts: LAYOUTS });
const tensors = [...views, ...samples({ shapes: DEGENERATE_SHAPES }), ...samples({ values: 'special' })];

matchesNumpy('Tensor attributes', tensors, {
  js: (a) => [a.dtype, a.shape, a.ndim, a.size, a.itemsize, a.nbytes, a.T],
  python: 'lambda a: (a.dtype, a.shape, a.ndim, a.size, a.itemsize, a.nbytes, a.T)',
  widen: false,
});
matchesNumpy('Tensor strides', views, { js: (a) => a.strides, python: 'lambda a: a.strides', widen: false });
matchesNumpy('Tensor tobytes', tensors, { js: (a) => a.tobytes(), python: 'lambda a: a.tobytes()', widen: false });
matchesNumpy('Tensor tolist', tensors, { js: (a) => a.tolist(), python: 'lambda a: a.tolist()' });
matchesNumpy('Tensor item', samples({ shapes: [[], [1, 1], [2], [0]] }), {
  js: (a) => a.item(),
  python: 'lambda a: a.item()',
});
matchesNumpy('Tensor toTypedArray', views, { js: (a) => a.toTypedArray(), python: 'lambda a: a.tobytes()' });

test.each([
  ['bool', true, Uint8Array],
  ['int8', 1, Int8Array],
  ['int16', 1, Int16Array],
  ['int32', 1, Int32Array],
  ['int64', 1n, BigInt64Array],
  ['uint8', 1, Uint8Array],
  ['uint16', 1, Uint16Array],
  ['uint32', 1, Uint32Array],
  ['uint64', 1n, BigUint64Array],
  ['float8_e4m3fn', 1, Float32Array],
  ['float8_e5m2', 1, Float32Array],
  ['float16', 1, Float32Array],
  ['bfloat16', 1, Float32Array],
  ['float32', 1, Float32Array],
  ['float64', 1, Float64Array],
  ['complex32', { re: 1, im: 0 }, Float32Array],
  ['complex64', { re: 1, im: 0 }, Float32Array],
  ['complex128', { re: 1, im: 0 }, Float64Array],
])('the JavaScript types of %s', (dtype, one, Type) => {
  const tensor = nd.ones([1], dtype);
  expect([tensor.item(), tensor.tolist()]).toEqual([one, [one]]);
  expect(tensor.toTypedArray()).toBeInstanceOf(Type);
});

test('data is copied on the way in and on the way out', () => {
  const source = Uint8Array.of(1, 2);
  const tensor = nd.array(source);
  for (const bytes of [source, tensor.toTypedArray(), tensor.tobytes()]) bytes.fill(0);
  expect(tensor.tolist()).toEqual([1, 2]);
});

test('copies are not in shared memory, which Blob and TextDecoder refuse', () => {
  const tensor = nd.ones([4], 'uint8');
  const kinds = [tensor.toTypedArray(), tensor.tobytes()].map(({ buffer }) => buffer[Symbol.toStringTag]);
  expect(kinds).toEqual(['ArrayBuffer', 'ArrayBuffer']);
});

test('valueOf works for one element only', () => {
  expect(nd.array([[2.5]]) * 2).toBe(5);
  expect(() => nd.array([1, 2]) * 2).toThrow(/valueOf/);
});

const METHODS = {
  'negative abs sqrt exp tanh floor isnan conj nanToNum': [],
  'sum prod mean std var max min argmax argmin any all ravel squeeze transpose copy': [],
  'add subtract multiply divide floorDivide remainder power maximum equal less greaterEqual': [3],
  'sum mean max argmin': [{ axis: 0, keepdims: true }],
  matmul: [[1, 2]],
  clip: [2, 3],
  reshape: [[4]],
  astype: ['int8'],
};
test.each(Object.entries(METHODS).flatMap(([names, args]) => names.split(' ').map((name) => [name, args])))(
  'the method %s of %j is the function',
  (name, args) => {
    const tensor = nd.array([
      [1, 2.5],
      [3, 4],
    ]);
    const [method, direct] = [tensor[name](...args), nd[name](tensor, ...args)];
    expect([method.dtype, method.tolist()]).toEqual([direct.dtype, direct.tolist()]);
  },
);

const ALIASES = {
  absolute: 'abs',
  asin: 'arcsin',
  acos: 'arccos',
  atan: 'arctan',
  asinh: 'arcsinh',
  acosh: 'arccosh',
  atanh: 'arctanh',
  atan2: 'arctan2',
  pow: 'power',
  concat: 'concatenate',
  bitwiseInvert: 'invert',
  bitwiseLeftShift: 'leftShift',
  bitwiseRightShift: 'rightShift',
};
test.each(Object.entries(ALIASES))('%s is %s', (alias, name) => {
  expect(nd[alias]).toBeInstanceOf(Function);
  expect(nd[alias]).toBe(nd[name]);
});

matchesNumpy('Tensor iteration', tensors, { js: (a) => [...a], python: 'list' });
matchesNumpy('Tensor item at a position', grid(views, [[0], [-1], [13], [24], [1, 2, 3], [0, 3, 0]]), {
  js: (a, position) => a.item(...position),
  python: 'lambda a, position: a.item(*position)',
});

test('JSON holds the values, and loses no digit of a 64-bit integer', () => {
  const tensors = { matrix: nd.eye(2), flag: nd.array(true), large: nd.array([5n, 2n ** 53n + 1n]) };
  expect(JSON.stringify(tensors)).toBe('{"matrix":[[1,0],[0,1]],"flag":true,"large":[5,"9007199254740993"]}');
});

test('the methods reshape and transpose also take separate numbers', () => {
  const shapes = [nd.ones([6]).reshape(2, 3), nd.ones([1, 2, 3]).transpose(1, 2, 0)].map(({ shape }) => shape);
  expect(shapes).toEqual([
    [2, 3],
    [2, 3, 1],
  ]);
});
