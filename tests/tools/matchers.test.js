const { stripVTControlCharacters } = require('node:util');
const nd = require('ndwasm');
const { serializer } = require('ndwasm/jest');
const { callPython, NUMERIC } = require('../oracle');

function failureOf(assertion) {
  try {
    assertion();
  } catch (error) {
    return stripVTControlCharacters(error.message);
  }
  throw new Error('The assertion passed');
}

const fromNumpy = (source) => nd.parseNpy(callPython(`lambda: npy_bytes(${source})`));
const records = (legs) => fromNumpy(`np.array([("ant", 6.), ("cat", ${legs})], [("name", "U3"), ("legs", "f4")])`);
const dates = (day) => fromNumpy(`np.array(["NaT", "1970-01-0${day}"], "datetime64[D]")`);

describe('toEqualTensor', () => {
  test.each(NUMERIC)('compares %s with tensors and with nested arrays', (dtype) => {
    const tensor = nd
      .array([
        [1, 0],
        [1, 1],
      ])
      .astype(dtype);
    expect(tensor).toEqualTensor(tensor.copy());
    expect(tensor.T).toEqualTensor([
      [1, 1],
      [0, 1],
    ]);
    expect(tensor).not.toEqualTensor(tensor.T);
  });

  test.each([
    ['the nearest float32', () => nd.array([0.1], 'float32'), [0.1]],
    ['NaN and infinities', () => nd.array([NaN, -Infinity]), [NaN, -Infinity]],
    ['a typed array', () => nd.array([1, 2], 'int8'), Int8Array.of(1, 2)],
    ['a plain array', () => [1, 2], [1, 2]],
    ['a number', () => nd.sum([1, 2]), 3],
    ['strings', () => nd.array(['a', 'bcd']).get(':1'), ['a']],
    ['dates as counts', () => dates(3).get('1:'), [2n]],
  ])('accepts %s', (_, received, expected) => expect(received()).toEqualTensor(expected));

  test.each([
    [() => nd.array([1], 'int8'), [1.5], '1 of 1 element differs'],
    [() => nd.array([44], 'uint8'), [300], 'Largest error: 256'],
    [() => nd.array([true]), [2], 'Largest error: 1'],
    [() => nd.array([Infinity], 'float16'), [1e6], 'Largest error: inf'],
    [() => nd.array([1]), [{ re: 1, im: 2 }], 'Largest error: 2'],
    [() => nd.array([2n ** 53n + 1n]), [2 ** 53], 'Largest error: 1'],
    [() => nd.array([1, NaN]), [9, 2], 'First mismatch at [1], received nan, expected 2.0'],
    [() => nd.array([1], 'int8'), Int16Array.of(1), 'The dtypes differ: received int8, expected int16'],
    [() => nd.ones([2]), 1, 'The shapes differ: received [2], expected []'],
    [() => nd.array(['a', 'b']), ['a', 'c'], 'First mismatch at [1], received b, expected c'],
    [() => nd.array(['1']), [1], 'The dtypes differ'],
  ])('refuses %s for %j', (received, expected, message) => {
    expect(failureOf(() => expect(received()).toEqualTensor(expected))).toContain(message);
  });

  test('compares records and dates, where NaN and NaT equal themselves', () => {
    expect(records('np.nan')).toEqualTensor(records('np.nan'));
    expect(dates(2)).toEqualTensor(dates(2));
    expect(dates(2)).not.toEqualTensor(dates(3));
    expect(failureOf(() => expect(records(4)).toEqualTensor(records(5)))).toContain('First mismatch at [1]');
  });

  test('takes a tensor of another copy of the library', () => {
    jest.isolateModules(() => expect(require('ndwasm').arange(3)).toEqualTensor(nd.arange(3)));
  });

  test('leaves its operands usable', () => {
    const tensor = nd.arange(2);
    expect(tensor).toEqualTensor(tensor);
    expect(tensor.tolist()).toEqual([0, 1]);
  });
});

describe('toBeAllClose', () => {
  const values = [0, 1e-9, 1, 1.000005, 1.05, -1, 100, 110.5, 1e308, -1e308, Infinity, -Infinity, NaN];

  test.each([{}, { rtol: 0.1 }, { rtol: 0, atol: 0.06 }, { equalNan: false }])(
    'with %j agrees with np.isclose',
    (options) => {
      const isclose =
        'lambda v, options: np.isclose(v[:, None], v, equal_nan=options.pop("equalNan"), **options).tolist()';
      const expected = callPython(isclose, nd.array(values), { equalNan: true, ...options });
      const passes = (a, b) => {
        try {
          expect([a]).toBeAllClose([b], options);
          return true;
        } catch (error) {
          return error.matcherResult.pass;
        }
      };
      expect(values.map((a) => values.map((b) => passes(a, b)))).toEqual(expected);
    },
  );

  test('ignores the dtype, and sets a single number against every element', () => {
    expect(nd.array([0.1, 0.2], 'float32')).toBeAllClose(nd.array([0.1, 0.2]));
    expect(nd.full([2, 2], 1e-9)).toBeAllClose(0);
    expect(nd.zeros([0])).not.toBeAllClose(0);
    expect(nd.zeros([2, 2])).not.toBeAllClose([0, 0]);
  });

  test('says how many elements differ, by how much at most, and where', () => {
    const received = nd.zeros([3, 1000, 1000], 'float32');
    received.set(0, 0, 1, 0.25);
    received.set(2, 7, 9, -0.5);
    const lines = failureOf(() => expect(received).toBeAllClose(0, { atol: 0.1 })).split('\n');
    expect(lines.slice(2, 5)).toEqual([
      '2 of 3,000,000 elements differ (6.67e-5%)',
      'Largest error: 0.5 at [2, 7, 9], received -0.5, expected 0.0',
      'Tolerance: rtol 0.00001, atol 0.1',
    ]);
  });
});

test.each([
  [() => expect(undefined).not.toEqualTensor([1]), /received value must be a tensor/],
  [() => expect([1]).not.toBeAllClose([[1], [1, 2]]), /expected value must be a tensor/],
  [() => expect([1]).toBeAllClose([1], { tol: 1 }), /unknown option 'tol'/],
  [() => expect([1]).toBeAllClose([1], { atol: NaN }), /atol must be a number/],
  [() => expect([1]).toBeAllClose([1], 1e-3), /must be an object/],
])('%s is misuse', (assertion, pattern) => expect(assertion).toThrow(pattern));

describe('snapshots', () => {
  const snapshotOf = (tensor) => serializer.serialize(tensor, { indent: '  ' }, '');

  test('show the dtype, the shape and the values', () => {
    expect({ weights: nd.arange(4).astype('int8').reshape([2, 2]) }).toMatchInlineSnapshot(`
{
  "weights": Tensor int8 [2, 2] {
    [[0 1]
     [2 3]]
  },
}
`);
  });

  test.each([3, 5000])('change with the last bit of one among %i elements', (size) => {
    const tensor = nd.full([size], 1e-3);
    const before = snapshotOf(tensor);
    tensor.set(size >> 1, nd.nextafter(1e-3, 1));
    expect(snapshotOf(tensor)).not.toBe(before);
  });
});

describe("Jest's own toEqual", () => {
  test('compares tensors by their values', () => {
    expect({ a: nd.array([1, 2]), total: nd.sum([3]) }).toEqual({ a: nd.arange(1, 3), total: nd.array(3) });
    expect(nd.sum([1])).not.toEqual(nd.sum([2]));
  });

  test('shows the values when it fails, and leaves the tensors whole', () => {
    const [a, b] = [nd.array([1, 41]), nd.array([1, 42])];
    expect(failureOf(() => expect(a).toEqual(b))).toMatch(/- +42,\s+\+ +41,/);
    // Enough to push every older tensor out of the heap, and to use its memory again.
    const others = Array.from({ length: 3000 }, (_, i) => nd.full([2], i));
    expect(others.every((tensor, i) => tensor.item(1) === i)).toBe(true);
    expect([a.tolist(), b.tolist()].flat()).toEqual([1, 41, 1, 42]);
  });
});
