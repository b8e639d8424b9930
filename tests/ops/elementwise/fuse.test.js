const nd = require('ndwasm');
const { expectMatch, matchesNumpy, sample, samples, grid, LAYOUTS, TYPICAL } = require('../../oracle');
const { inChildProcess } = require('../../support/child');
const { WRITES, valuesToChange } = require('../../support/writes');

const summary = (tensor) => [tensor.dtype, tensor.shape, nd.digest(tensor)];

/** The plain calls are checked against NumPy elsewhere, and the fused ones must give their very bits. */
function expectSameAsPlain(chain, inputs, about) {
  nd.scope(() => {
    const tensors = inputs.map((input) => input.tensor?.() ?? input);
    expect([about, ...summary(nd.fuse(chain)(...tensors))]).toEqual([about, ...summary(chain(...tensors))]);
  });
}

matchesNumpy('fuse', grid(samples({ dtypes: ['float32', 'float64'], shapes: [[], [0], [7], [50001]] }), [0.5]), {
  js: nd.fuse((a, gain) => a.multiply(gain).add(a).subtract(1)),
  python: 'lambda a, gain: a * gain + a - 1',
});

const CHAINS = {
  arithmetic: (a, b) => a.multiply(b).add(1).tanh(),
  'a value used twice': (a, b) => ((sum) => sum.multiply(sum).add(sum.exp()))(a.add(b)),
  'comparisons and where': (a, b) => nd.where(a.greater(b).logicalOr(a.less(-1000)), a, 0.1).add(b),
  'clip and casts': (a, b) => a.add(b).clip(null, 3).astype('bfloat16').multiply(0.3).astype('float64').power(2),
  'parts of complex numbers': (a, b) => ((z) => z.real.add(z.add(1).imag))(a.add({ re: 0, im: 1 }).multiply(b)),
  'a view at the end': (a, b) => a.multiply({ re: 1, im: 2 }).add(b).imag,
  'round and sinc': (a, b) => a.round().add(b.multiply(3).round(2)).round({ decimals: -1 }).add(b.sinc()),
  'a chosen dtype': (a, b) => nd.add(a, b, { dtype: 'complex128' }).abs(),
};

test.each(Object.entries(CHAINS))('%s gives the bits of the plain calls', (_, chain) => {
  const shape = [263, 307];
  for (const dtype of TYPICAL) expectSameAsPlain(chain, [sample(dtype, shape), sample('float16', shape)], dtype);
  for (const layout of LAYOUTS) {
    for (const other of [[], [1], [307], [263, 1], [2, 1, 307]]) {
      expectSameAsPlain(chain, [sample('float32', shape, { layout }), sample('float32', other)], [layout, other]);
    }
  }
});

const SHAPES = [[300001], [70001, 3], [3, 70001], [301, 467], [40, 9001], [37, 41, 43], [5, 3001, 7]];

test.each(['sum', 'prod', 'mean', 'var', 'std', 'max', 'min', 'argmax', 'argmin', 'any', 'all'])(
  'a final %s gives the bits of the plain calls',
  (name) => {
    for (const [shape, layout] of grid(SHAPES, ['contiguous', 'transposed'])) {
      const inputs = [sample('float32', shape, { layout }), sample('float32', shape.slice(-1))];
      const several =
        shape.length === 3 && !name.startsWith('arg')
          ? [
              [0, 2],
              [1, 2],
            ]
          : [];
      for (const axis of [null, ...shape.keys(), ...several]) {
        const chain = (a, b) =>
          a
            .subtract(b)
            .tanh()
            .multiply(1e-3)
            .add(1)
            [name]({ axis, keepdims: axis === 0 });
        expectSameAsPlain(chain, inputs, [shape, layout, axis]);
      }
    }
  },
);

test.each([
  ['a narrow dtype', (a) => a.multiply(1e-3).sum({ dtype: 'float16' })],
  ['a narrow out', (a) => a.greater(0).sum({ axis: 1, out: nd.zeros([301], 'float16') })],
  ['ddof', (a) => a.exp().std({ ddof: 1, axis: 0 })],
  ['initial', (a) => a.negative().max({ initial: 1e9 })],
  ['complex numbers', (a) => a.multiply({ re: 1, im: 2 }).var({ axis: 1 })],
  ['integers', (a) => a.astype('int8').sum()],
  ['no step before it', (a) => a.sum()],
])('a final reduction with %s gives the bits of the plain calls', (_, chain) => {
  expectSameAsPlain(chain, [sample('float64', [301, 467], { values: [-2, 2] })]);
});

test.each([[[300, 200]], [[3000, 33]], [[9, 9000]], [[7, 90, 130]]])(
  'a stencil on views of %j gives the bits of the plain calls',
  (shape) => {
    const u = sample('float64', shape).tensor();
    const views = [
      u.get('...', ':-2', '1:-1'),
      u.get('...', '2:', '1:-1'),
      u.get('...', '1:-1', '2:'),
      u.get('...', ':1', '2:'),
    ];
    const step = (a, b, c, row) => a.add(b).subtract(c.multiply(4)).multiply(row);
    for (const finish of [
      (t) => t,
      (t) => t.sum(),
      (t) => t.std({ axis: 0 }),
      (t) => t.argmax({ axis: -1 }),
      (t) => t.argmin(),
    ]) {
      const chain = (...operands) => finish(step(...operands));
      expect(nd.digest(nd.fuse(chain)(...views))).toBe(nd.digest(chain(...views)));
    }
  },
);

test('the result is laid out as the plain one is', () => {
  const a = nd.ones([40, 50, 60]).transpose([2, 0, 1]);
  expect(nd.fuse((x) => x.add(1).exp())(a).strides).toEqual(a.add(1).exp().strides);
});

test('scalars, arrays, outer tensors and other fused functions take part', () => {
  const offset = nd.array([10, 20]);
  const double = nd.fuse((a) => a.multiply(2));
  const fused = nd.fuse((a, k) => double(a).add(offset.add(1)).multiply(k).add([a.shape[0], 0]));
  expectMatch(fused, 'lambda a, k: (a * 2 + [11, 21]) * k + [2, 0]', [sample('float64', [2]), 3]);
  expect(fused([1, 2], 1).tolist()).toEqual([15, 25]);
});

test.each([
  ['a function that is not elementwise', (a) => a.matmul(a), /^matmul: .*fuse/],
  ['indexing', (a) => a.add(1).get(0), /^get: .*fuse/],
  ['reading a value', (a) => a.add(a.sum().item()), /fuse/],
  ['a step after a reduction', (a) => a.subtract(a.mean()), /^subtract: .*fuse.*reduction/],
  ['out', (a) => a.add(1, { out: a }), /^add: .*fuse.*out/],
  ['decimals that are not whole', (a) => a.round(0.5), /decimals must be an integer/],
  ['a missing operand', (a) => a.add(), /^add: .*missing/],
  ['several results', (a) => [a.add(1), a], /^fuse: .*an array/],
  ['an async function', async (a) => a.add(1), /^fuse: .*Promise/],
])('%s is a TypeError', (_, chain, message) => {
  const call = () => nd.fuse(chain)(nd.ones([3]));
  expect(call).toThrow(TypeError);
  expect(call).toThrow(message);
  expect(nd.add([1], 1).tolist()).toEqual([2]);
});

test('a step reads an array as it was at the call', () => {
  const chain = (a) => {
    const weights = [1, 2];
    const first = a.multiply(weights);
    weights[0] = 100;
    return first.add(weights);
  };
  expectMatch(nd.fuse(chain), 'lambda a: a * [1, 2] + [100, 2]', [sample('float64', [2])]);
});

test.each(WRITES)('%s may write to a tensor before a step uses it, but not after', (_, write) => {
  const outer = nd.array(valuesToChange(6));
  const writeAfter = nd.fuse((a) => ((sum) => (write(outer), sum))(a.add(outer)));
  expect(() => writeAfter([0])).toThrow(/inside fuse, a tensor cannot be written/);
  expect(outer.tolist()).toEqual(valuesToChange(6));
  const writeBefore = nd.fuse((a) => (write(outer), a.add(outer)));
  expect(writeBefore([0]).tolist()).toEqual(outer.tolist());
});

test('a step may read a tensor that is disposed before the function returns', () => {
  const fused = nd.fuse((a) => nd.scope(() => a.add(nd.array([10, 20]))).multiply(2));
  expect(fused([1, 2]).tolist()).toEqual([22, 44]);
});

test('a long chain may end in the extreme of times', () => {
  const latest = nd.fuse((a) => a.astype('datetime64[s]').max());
  expect(latest(nd.arange(300001n)).item()).toBe(300000n);
});

test('0 and -0 are different scalars', () => {
  const fused = nd.fuse((a) => a.copysign(0).add(a.copysign(-0).multiply(10)));
  expect(fused([1]).tolist()).toEqual([-9]);
});

test('a chain may have 20,000 steps', () => {
  const fused = nd.fuse((a) =>
    Array(20000)
      .fill(1)
      .reduce((sum, one) => sum.add(one), a),
  );
  expect(fused([0, 1]).tolist()).toEqual([20000, 20001]);
});

test('the errors of the plain calls are thrown too', () => {
  const add = nd.fuse((a, b) => a.add(b));
  expect(() => add(nd.ones([3]), nd.ones([4]))).toThrow(nd.ValueError);
  expect(() => add(nd.ones([1e5], 'uint8'), 300)).toThrow(nd.OverflowError);
});

test('a fused reduction makes no full-size temporary', () => {
  const { total, heapBytes } = inChildProcess((nd) => {
    const sum = nd.fuse((a, b) => a.multiply(b).add(1).sum())(nd.ones([10000, 1]), nd.ones([10000]));
    return { total: sum.item(), heapBytes: nd.runtime().heapBytes };
  });
  expect(total).toBe(2e8);
  expect(heapBytes).toBeLessThan(100e6);
});
