// Fusion, and what becomes of temporaries and results.
const nd = require('ndwasm');
const { grid, matchesNumpy, sample } = require('../oracle');
const { inChildProcess } = require('../support/child');
const { AS_IN_PYTHON, inReference, lines } = require('./support');

/** Enough elements for a run of five steps to be fused. */
const SHAPE = [1031, 1021];
const LARGE = {
  a: sample('float32', SHAPE, { values: 'whole' }),
  image: sample('uint8', SHAPE, { layout: 'transposed' }),
  row: sample('float32', [SHAPE[1]], { values: 'whole' }),
};

matchesNumpy(
  'evaluate, on tensors that are large enough to fuse',
  grid(
    lines`
      ((image - 127.0) / 128.0).astype(np.float32) * a + 1
      np.where(a > 0, abs(a) ** 2, -image).clip(1, max=50)
      ((a * a - a) * 2 + row).sum(axis=1), ((image // 2 > a) * 2 % 3 > 0).any(0, keepdims=True)
      (a * 2 + a * 3 - 1 - a.max()) / (np.roll(a, 1) + 0.5)
      (row * 2 + 1)[:, None] * (row - 1) * 2 - (row + 1) * 2 + 3 - row
      (a * 2 + a * 3 + 1).argmax(1) * 2, np.where(a * 2 + a * 3 - 1 > 1)[0][:9] + 0
      ((a + 1).astype(np.float32, copy=False) * [2] + a - 1) @ row`,
    [LARGE],
  ),
  { ...AS_IN_PYTHON, python: inReference('evaluate_valid'), ignore: 'zeroSign' },
);

matchesNumpy(
  'evaluate, a write comes after the steps before it',
  grid(
    [LARGE.a],
    lines`
      a[...] = (a * 2 + 1) * np.add(a, 1, a) + a - 1
      a[...] = (a * 2 + 1) * np.negative(a - 1, out=a) + a - 1
      a[...] = (a * 2 + 1) - (a.fill(3), a)[1] + a - 1
      a[1:-1] += 0.25 * (a[:-2] - 2 * a[1:-1] + a[2:]) + 1`,
  ),
  { js: (a, text) => nd.evaluate(text, { a }), python: inReference('execute'), inPlace: true },
);

test('a fused formula makes no full-size temporary', () => {
  const heapGrowth = (nd) => {
    const a = nd.ones(5e6);
    const before = nd.runtime().heapBytes;
    const total = nd.expr`(np.sqrt(${a} * 3.0 + 1) * -abs(${a} - 2).astype(float).clip(max=5) ** 2).sum()`.item();
    return { total, share: (nd.runtime().heapBytes - before) / a.nbytes };
  };
  const { total, share } = inChildProcess(heapGrowth);
  expect(total).toBe(-1e7);
  expect(share).toBeLessThan(0.5);
});

test('an error in a fused run has the mark at its own step', () => {
  const a = nd.ones(SHAPE);
  expect(() => nd.evaluate('(a * 2 & 1) + a + a + a + a', { a })).toThrow(/not supported for float64.*\n.*\n {11}\^$/);
  expect(() => nd.evaluate('a * 2 + a.T - 1 + a + a + a', { a })).toThrow(/broadcast.*\n.*\n {10}\^$/);
});

test('an expression inside fuse joins its chain', () => {
  const formula = nd.fuse((t) => nd.expr`${t} * 2 + 1 + ${t} * 0 + 0`.square());
  for (const shape of [[2], SHAPE]) expect(formula(nd.ones(shape)).mean().item()).toBe(9);
});

describe.each([[[3, 3]], [SHAPE]])('on shape %j', (shape) => {
  /** The bytes that stay in the heap after some work. */
  function bytesLeftBy(work) {
    // This empties the queue of small tensors, whose eviction would hide a leak.
    nd.scope(() => void Array.from({ length: 300 }, () => nd.zeros(1)));
    const before = nd.runtime().liveBytes;
    const a = nd.ones(shape);
    work(a);
    a.dispose();
    return nd.runtime().liveBytes - before;
  }

  test.each(lines`
    (a * 2 + a * 3 + a + 1).T[::2] - a.mean()
    np.sort(np.exp(a) + [1.0], 0).sum(0) * 2 ** 0.5
    np.unique(a * 2, return_counts=True)[1] + np.finfo(float).eps
    np.roll(a + a, 1), a.shape, np.linspace(0, 1, retstep=True)
    typed.reshape(2, 1) + list[::-1]
    a[a > 0] += a[0, 0] * 2`)('%s leaves only its result', (text) => {
    const work = (a) => {
      const result = nd.evaluate(text, { a, typed: Float32Array.of(1, 2), list: [1, 2] });
      for (const tensor of [result].flat(2)) tensor.dispose();
    };
    expect(bytesLeftBy(work)).toBe(0);
  });

  test.each(['(a * 2 + 1) * a[9999]', '(a * 2 + 1).T & 1', 'np.exp(a), None'])(
    '%s fails and leaves nothing',
    (text) => {
      expect(bytesLeftBy((a) => expect(() => nd.evaluate(text, { a })).toThrow(/^evaluate/))).toBe(0);
    },
  );

  test('a scope frees the result, and the variables stay', () => {
    const a = nd.ones(shape);
    let result;
    nd.scope(() => void (result = nd.expr`${a} * 2 + 1`));
    expect(() => result.sum()).toThrow(nd.DisposedError);
    expect(nd.expr`np.add(${a} * 2, 1, out=${a})`).toBe(a);
    expect(nd.expr`${a}[0] += 1`).toBe(a);
    expect(a.item(0, 0)).toBe(4);
  });
});

test.each(['p[0] = 1', 'p += 1', 'p[:1][0] = 1', 'p.fill(1)', 'np.add(p, 1, out=p)'])(
  '%s is refused for an array, where the write would be lost',
  (text) => {
    for (const p of [[5, 6], Float64Array.of(5, 6)]) expect(() => nd.evaluate(text, { p })).toThrow(/a tensor/);
  },
);

test('a result that was made from a typed array is an ordinary tensor', () => {
  const result = nd.expr`${Float64Array.of(5, 6)}`;
  const copy = nd.array(result);
  result.set(0, 1);
  expect([result.tolist(), copy.tolist()]).toEqual([
    [1, 6],
    [5, 6],
  ]);
});

test('a tuple is an array of tensors, with the names that the function gives', () => {
  const result = nd.expr`np.linalg.eigh(np.eye(2))`;
  expect(result.map(({ shape }) => shape)).toEqual([[2], [2, 2]]);
  expect(result.eigenvectors).toBe(result[1]);
  const a = nd.eye(2).multiply(7);
  expect(a.get(nd.expr`np.nonzero(${a})`).tolist()).toEqual([7, 7]);
});

test('a text keeps no value between calls, and the cache of texts is bounded', () => {
  const scaled = (x) => nd.expr`[1, 2] * np.ones(2)[:${x}] * ${x}`.tolist();
  expect([scaled(1), scaled(2)]).toEqual([
    [1, 2],
    [2, 4],
  ]);
  const growth = (nd) => {
    require('node:v8').setFlagsFromString('--expose-gc');
    const used = () => (require('node:vm').runInNewContext('gc')(), process.memoryUsage().heapUsed);
    const evaluateMany = (first) => {
      for (let i = first; i < first + 1000; i++) nd.evaluate(`${i}${' + 1'.repeat(100)}`).dispose();
      return used();
    };
    const [start, full, later] = [used(), evaluateMany(0), evaluateMany(1000)];
    return (later - full) / (full - start);
  };
  expect(inChildProcess(growth)).toBeLessThan(0.2);
});
