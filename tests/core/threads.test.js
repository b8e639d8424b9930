const nd = require('ndwasm');
const { sample } = require('../oracle');
const { inChildProcess } = require('../support/child');

async function restart(threads) {
  await nd.shutdown();
  nd.configure({ threads });
  await nd.ready();
}

const JOBS = {
  tanh: (a) => nd.tanh(a),
  exp: (a) => nd.exp(a.T),
  power: (a) => nd.power(nd.abs(a), a.get(0)),
  astype: (a) => a.T.astype('bfloat16'),
  sum: (a) => nd.sum(a),
  'sum of a view': (a) => nd.sum(a.get('::-1', '1::2')),
  'sum of columns': (a) => nd.sum(a, 0),
  'sum of rows': (a) => nd.sum(a, 1),
  'sum of three columns': (a) => nd.sum(a.reshape([-1, 3]), 0),
  prod: (a) => nd.prod(a.multiply(1e-4).add(1)),
  std: (a) => nd.std(a),
  'max of zeros of both signs': (a) => nd.max(a.multiply(0)),
  argmax: (a) => nd.argmax(nd.sign(a)),
  matmul: (a) => nd.matmul(a.get(':150'), a.T),
  'matmul of vectors': (a) => nd.matmul(a.ravel(), a.ravel()),
  'matmul of a vector and a matrix': (a) => nd.matmul(a.get(':', 0), a),
};

test.each(['float16', 'float32', 'float64', 'complex64'])(
  '%s gives the same bits on any thread count',
  async (dtype) => {
    const input = sample(dtype, [603, 701], { values: [-2, 2] }).tensor();
    const runJobs = () => Object.values(JOBS).map((job) => nd.scope(() => job(input).tobytes()));
    await restart(1);
    const [expected, hash] = [runJobs(), nd.hashCode(input.T)];
    for (const threads of [2, 3, 7]) {
      await restart(threads);
      expect(nd.runtime().threads).toBe(threads);
      const results = runJobs();
      expect(Object.keys(JOBS).filter((_, i) => Buffer.compare(results[i], expected[i]))).toEqual([]);
      expect(nd.hashCode(input.T)).toBe(hash);
    }
  },
);

test('after shutdown one thread is left, and it does the work', async () => {
  await restart(3);
  await nd.shutdown();
  expect(nd.runtime().threads).toBe(1);
  expect(nd.ones([1e6]).sum().item()).toBe(1e6);
});

test('an error in threaded work reaches the caller, and the pool goes on', async () => {
  await restart(3);
  const exponents = nd.ones([1e6], 'int32');
  exponents.set(-1, -1);
  expect(() => nd.power(exponents, exponents)).toThrow(nd.ValueError);
  expect(exponents.sum().item()).toBe(999998n);
});

test('workers start on demand, and do not keep the process alive', () => {
  const counts = inChildProcess(async (nd) => {
    nd.configure({ threads: 3 });
    nd.ones([8]).sum();
    const before = nd.runtime().threads;
    await nd.ready();
    return [before, nd.runtime().threads];
  });
  expect(counts).toEqual([1, 3]);
});

test('the first large operation starts the workers', () => {
  const threads = inChildProcess(async (nd) => {
    nd.configure({ threads: 2 });
    nd.ones([1e6]).exp();
    while (nd.runtime().threads < 2) await new Promise((resolve) => setTimeout(resolve, 10));
    return nd.runtime().threads;
  });
  expect(threads).toBe(2);
});

test('loading the library anew, as Jest does for each file, stops the workers of the old copy but not its work', () => {
  const threads = inChildProcess(async (old) => {
    old.configure({ threads: 3 });
    await old.ready();
    const before = old.runtime().threads;
    const path = Object.keys(require.cache).find((file) => require.cache[file].exports === old);
    delete require.cache[path];
    require(path);
    while (old.runtime().threads > 1) await new Promise((resolve) => setTimeout(resolve, 1));
    await old.ready();
    return [before, old.runtime().threads];
  });
  expect(threads).toEqual([3, 3]);
});
