const nd = require('ndwasm');
const { LAYOUTS, DEGENERATE_SHAPES, matchesNumpy, py, samples, spelled } = require('../oracle');

const OTHER_DTYPES = [
  'np.array([["a", "né😀"], ["", "0:1"]])',
  'np.array([b"ab", b"\\xff"])',
  'np.zeros((0, 2), "U3")',
  'np.array("alone")',
  'np.array(["2020-01-01", "NaT"], "M8[D]")',
  'np.array([[-3, 2 ** 60]], "m8[ns]")',
  'np.array([(1, [2, 3], "a")] * 2, [("x", "i2"), ("y", "f4", 2), ("z", "U2")])',
  'np.ones((), np.dtype([("a", "u1"), ("b", "f8")], align=True))',
].map((source) => py(source));

matchesNumpy(
  'fromObject of a clone of toObject',
  [
    ...samples({ shapes: [[7, 9]], values: 'special' }),
    ...samples({ shapes: DEGENERATE_SHAPES }),
    ...samples({ dtypes: ['int16', 'complex32'], layouts: LAYOUTS }),
    ...OTHER_DTYPES,
  ],
  { js: (a) => nd.fromObject(structuredClone(a.toObject())), python: 'lambda a: a', widen: false },
);

test('toObject gives a plain copy in C order', () => {
  const tensor = nd.arange(6, { dtype: 'float16' }).reshape(2, 3).T;
  const object = tensor.toObject();
  tensor.fill(9);
  expect(object).toStrictEqual({ dtype: 'float16', shape: [3, 2], data: Float32Array.of(0, 3, 1, 4, 2, 5) });
  expect(nd.array(['a', 'bc']).toObject()).toStrictEqual({ dtype: 'U2', shape: [2], data: ['a', 'bc'] });
});

const STRIDED =
  'lambda shape, stride, offset: np.ndarray(shape, "i2", np.arange(24, dtype="i2"), 2 * offset, [2 * s for s in stride])';
matchesNumpy(
  'fromObject with strides',
  [
    [[4, 6], [6, 1], 0],
    [[4, 6], [1, 4], 0],
    [[2, 3], [3, 1], 7],
    [[2, 3], [-6, -2], 23],
    [[3, 2], [0, 5], 1],
    [[1, 2], [2 ** 29, 1], 0],
    [[0, 3], [3, 1], 0],
    [[], [], 5],
  ],
  {
    // scijs has a dtype, which need not be one of ours.
    js: (shape, stride, offset) =>
      nd.fromObject({ data: Int16Array.from(Array(24).keys()), shape, stride, offset, dtype: 'array' }),
    python: STRIDED,
  },
);

test('fromObject copies, and takes plain arrays too', () => {
  const data = Float64Array.of(1, 2);
  const tensor = nd.fromObject({ data, shape: [2] });
  data.fill(0);
  expect(tensor.tolist()).toEqual([1, 2]);
  expect(nd.fromObject({ dtype: 'int8', shape: [1, 2], data: [1, 2] }).toObject().data).toEqual(Int8Array.of(1, 2));
  expect(
    nd
      .fromObject({ type: 'bool', dims: [2], data: Uint8Array.of(0, 7) })
      .sum()
      .item(),
  ).toBe(1n);
});

test.each([
  [null, TypeError, /expected an object with an array in data/],
  [{ data: 'ab', shape: [2] }, TypeError, /expected an object/],
  [{ data: [1, 2] }, TypeError, /expected an object/],
  [{ data: [1, 2], shape: [3] }, nd.ValueError, /shape \[3\] needs 3 elements, but data has 2/],
  [{ data: [1, 2], shape: [-1] }, nd.ValueError, /negative/],
  [{ data: [1, 2], shape: [2], offset: 1 }, TypeError, /an offset needs a stride/],
  [{ data: [1, 2], shape: [2], stride: [2] }, nd.ValueError, /from element 0 to 2, but data has 2/],
  [{ data: [1, 2], shape: [2], stride: [-1] }, nd.ValueError, /from element -1 to 0/],
  [{ data: [1, 2], shape: [2], stride: [0.5] }, TypeError, /stride must be/],
  [{ data: [1, 2], shape: [2], stride: [] }, TypeError, /stride must be/],
  [{ data: [1], shape: [2 ** 20, 2 ** 20], stride: [0, 0] }, nd.MemoryError, /./],
  [{ data: Uint8Array.of(1), dims: [2], type: 'int4' }, TypeError, /unknown dtype 'int4'/],
])('fromObject refuses %j', (object, Class, message) => {
  expect(() => nd.fromObject(object)).toThrow(Class);
  expect(() => nd.fromObject(object)).toThrow(message);
});

describe('null', () => {
  const date = new Date('2020-02-03T00:00:00Z');
  matchesNumpy(
    'array reads null as NaN or NaT',
    [
      ...['float16', 'float32', 'float64', 'complex64'].flatMap((dtype) => [
        [[1, null], dtype],
        [[[null], [2n]], { dtype }],
        [null, dtype],
      ]),
      [[null, '2020-01-02'], 'datetime64[D]'],
      [[null, null], 'datetime64[s]'],
      [spelled([date, null], '["2020-02-03", None]'), 'datetime64[ms]'],
      [[2n ** 60n + 1n, null], 'timedelta64[ns]'],
      [[3, null], 'timedelta64[s]'],
      [[py('np.ones(2)'), [null, 1]], 'float32'],
    ],
    { widen: false },
  );

  test('it is refused without such a dtype', () => {
    for (const dtype of [undefined, 'int32', 'bool', 'U3']) {
      expect(() => nd.array([1, null], dtype)).toThrow(/^array: .*null only as NaN or NaT/);
    }
    expect(() => nd.add([1, null], 1)).toThrow(/null only as NaN or NaT/);
    expect(() => nd.array([1, undefined], 'float64')).toThrow(/got undefined/);
  });

  test('so NaN survives JSON', () => {
    const parsed = JSON.parse(JSON.stringify(nd.array([1, NaN])));
    expect(nd.asarray(parsed, 'float32').tolist()).toEqual([1, NaN]);
  });
});
