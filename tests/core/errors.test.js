const { spawnSync } = require('node:child_process');
const nd = require('ndwasm');

const { AxisError, DisposedError, FormatError, IndexError, MemoryError, OverflowError, ValueError } = nd;

const matrix = () => nd.ones([2, 3]);
const truncated = (length) => nd.serializeNpy(nd.ones([100])).subarray(0, length);

function disposed() {
  const tensor = matrix();
  tensor.dispose();
  return tensor;
}

function endless() {
  const list = [];
  list.push(list);
  return list;
}

const BAD_INPUT = [
  ['shapes that do not broadcast', () => nd.add(matrix(), nd.ones([4, 5])), ValueError, /^add: .*2, ?3.*4, ?5/],
  ['shapes that do not multiply', () => nd.matmul(matrix(), nd.ones([4, 5])), ValueError, /^matmul: .*2, ?3.*4, ?5/],
  ['shapes that do not join', () => nd.concatenate([matrix(), nd.ones([4, 5])]), ValueError, /^concatenate: .*3.*5/],
  ['a shape of another size', () => matrix().reshape([7]), ValueError, /^reshape: .*7/],
  ['a negative length', () => nd.zeros([-4]), ValueError, /^zeros: .*(-4|negative)/],
  ['a fractional length', () => nd.zeros([2.5]), TypeError, /^zeros: .*2\.5/],
  ['33 axes', () => nd.zeros(Array(33).fill(1)), ValueError, /^zeros: .*3[23]/],
  ['a step of zero', () => nd.arange(0, 5, 0), ValueError, /^arange: .*step/],
  ['an axis out of range', () => nd.sum(matrix(), { axis: 5 }), AxisError, /^sum: .*5/],
  ['an axis that wraps to a valid one', () => nd.sum(matrix(), 2 ** 32), AxisError, /^sum: /],
  ['a repeated axis', () => nd.sum(matrix(), [0, 0]), ValueError, /^sum: .*ax[ie]s/],
  ['an axis that is not a number', () => nd.sum(matrix(), { axis: 'rows' }), TypeError, /^sum: .*(axis|rows)/],
  ['the maximum of nothing', () => nd.max(nd.zeros([0])), ValueError, /^max: /],
  ['an index out of range', () => matrix().get(0, 7), IndexError, /^get: .*7.*3/],
  ['an index list out of range', () => matrix().set([0, 7], 1), IndexError, /^set: .*7.*2/],
  ['too many indices', () => matrix().get(0, 0, 0), IndexError, /^get: /],
  ['a slice that does not parse', () => matrix().get('a:b'), IndexError, /^get: .*a:b/],
  ['an unknown dtype', () => nd.zeros([2], 'float31'), TypeError, /^zeros: .*float31/],
  ['a dtype that the function lacks', () => nd.invert(matrix()), TypeError, /^invert: .*float64/],
  ['an out of a lower kind', () => nd.sqrt(matrix(), { out: nd.zeros([2, 3], 'int8') }), TypeError, /^sqrt: .*int8/],
  ['an out that is not a tensor', () => nd.sqrt([1], { out: [0] }), TypeError, /^sqrt: .*out/],
  ['a scalar out of range', () => nd.ones([2], 'uint8').multiply(300), OverflowError, /^multiply: .*300.*uint8/],
  ['a ragged list', () => nd.array([[1, 2], [3]]), ValueError, /^array: /],
  ['a list that holds itself', () => nd.array(endless()), ValueError, /^array: /],
  ['a list that holds null', () => nd.array([1, null]), TypeError, /^array: .*null/],
  ['a missing operand', () => nd.add(matrix()), TypeError, /^add: /],
  ['an unknown option', () => nd.sum(matrix(), { axes: 0 }), TypeError, /^sum: .*axes/],
  ['an unknown option of an elementwise function', () => nd.exp([1], { into: 0 }), TypeError, /^exp: .*into/],
  ['an unknown setting', () => nd.configure({ thread: 2 }), TypeError, /^configure: .*thread/],
  ['a file cut in its header', () => nd.parseNpy(truncated(40)), FormatError, /^parseNpy: /],
  ['a file cut in its data', () => nd.parseNpy(truncated(500)), FormatError, /^parseNpy: /],
  ['a disposed tensor', () => nd.add(disposed(), 1), DisposedError, /^add: .*disposed/],
  ['a tensor of 2 GiB', () => nd.zeros([2 ** 31], 'uint8'), MemoryError, /^zeros: /],
  ['a size that wraps at 32 bits', () => nd.ones([65536, 65536], 'uint8'), MemoryError, /^ones: /],
  ['a size that wraps at 64 bits', () => nd.empty(Array(4).fill(65536)), MemoryError, /^empty: /],
  ['a result that is too large', () => nd.add(nd.ones([70000, 1]), nd.ones([70000])), MemoryError, /^add: /],
];

function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

const expectWorking = () => expect(nd.matmul(matrix(), matrix().T).sum().item()).toBe(12);

test.each(BAD_INPUT)('%s', (_, call, Class, message) => {
  const error = errorOf(call);
  expect(error).toBeInstanceOf(Class);
  expect(error.message).toMatch(message);
  expectWorking();
});

test('20,000 errors in a row leave the library working, and leak nothing', () => {
  const { liveBytes } = nd.runtime();
  const wrong = new Set();
  for (let i = 0; i < 20000; i++) {
    const [about, call, Class] = BAD_INPUT[i % BAD_INPUT.length];
    if (!(errorOf(() => nd.scope(call)) instanceof Class)) wrong.add(about);
  }
  expect([...wrong]).toEqual([]);
  expect(nd.runtime().liveBytes).toBeLessThanOrEqual(liveBytes);
  expectWorking();
});

test('a set that fails changes nothing', () => {
  const tensor = nd.zeros([3]);
  expect(() => tensor.set([0, 1, 9], 5)).toThrow(IndexError);
  expect(tensor.tolist()).toEqual([0, 0, 0]);
});

test.each([
  'ValueError',
  'IndexError',
  'AxisError',
  'LinAlgError',
  'FormatError',
  'MemoryError',
  'OverflowError',
  'DisposedError',
])('%s is an Error of that name', (name) => {
  const error = new nd[name]('cause');
  expect(error).toBeInstanceOf(Error);
  expect(String(error)).toBe(`${name}: cause`);
});

test('every exported class keeps its name through the bundler', () => {
  const classes = Object.entries({ ...nd, ...nd.random }).filter(([name]) => /^[A-Z]/.test(name));
  expect(classes.map(([name]) => name)).toEqual(expect.arrayContaining(['IndexError', 'Generator', 'Tensor']));
  expect(classes.map(([, Class]) => Class.name)).toEqual(classes.map(([name]) => name));
});

test('an AxisError is a ValueError and an IndexError, as in NumPy', () => {
  expect(() => nd.sum(matrix(), 2)).toThrow(ValueError);
  expect(() => nd.sum(matrix(), 2)).toThrow(IndexError);
  expect(new ValueError()).not.toBeInstanceOf(IndexError);
  expect(new IndexError()).not.toBeInstanceOf(AxisError);
  expect(new AxisError()).not.toBeInstanceOf(class extends IndexError {});
});

test('an uncaught error is not buried under a long line of the bundle', () => {
  const script = `require(${JSON.stringify(require.resolve('ndwasm'))}).zeros([-1])`;
  const { stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  expect(stderr).toMatch(/ValueError: zeros/);
  expect(stderr.length).toBeLessThan(3000);
});
