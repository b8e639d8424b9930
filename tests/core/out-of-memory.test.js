// A heap that is nearly full, and calls that could never fit in it.
const { inChildProcess, inSmallHeap } = require('../support/child');

const MEBIBYTE = 2 ** 20;

describe('a call succeeds while the heap is nearly all garbage', () => {
  /** Makes the call with gaps of several sizes left in the heap, so that each of its allocations is once the first to fail. */
  async function failuresOf(nd, call, threads) {
    nd.configure({ threads });
    await nd.ready();
    const run = new Function('nd', `return ${call}`)(nd);
    const expected = nd.scope(() => nd.digest([run()].flat()[0]));
    const garbage = new Float64Array(2 ** 16);
    const failures = [];
    for (let gap = 4; gap < 16; gap++) {
      nd.configure({ heapBudget: 2 ** 30 });
      for (let live = -1; live < nd.runtime().liveBytes && nd.runtime().liveBytes < (256 - gap) * 2 ** 20;) {
        live = nd.runtime().liveBytes;
        nd.array(garbage);
      }
      try {
        if (nd.scope(() => nd.digest([run()].flat()[0])) !== expected) failures.push([gap, 'another result']);
      } catch (error) {
        failures.push([gap, error.message]);
      }
    }
    return failures;
  }

  test.each([
    ...['eig', 'eigh', 'svd', 'qr', 'inv'].map((name) => [`((m) => () => nd.linalg.${name}(m))(nd.eye(400))`, 1]),
    ['((m) => () => nd.linalg.eigh(m))(nd.broadcastTo(nd.eye(250), [8, 250, 250]))', 4],
    ['((x) => () => nd.fft.fft(x))(nd.ones([8, 30011], "complex128"))', 4],
    ['((x) => () => nd.fft.fft(x, { out: x.copy() }))(nd.ones([8, 30011], "complex128"))', 4],
    ['((x) => () => nd.argsort(x))(nd.arange(8e5).reshape([8, -1]))', 4],
  ])('%s on %i threads', (call, threads) => {
    expect(inSmallHeap(failuresOf, call, threads)).toEqual([]);
  });
});

test('only as many tensors leave the heap as an allocation needs', () => {
  const live = inSmallHeap((nd) => {
    nd.configure({ heapBudget: 2 ** 30 });
    const tensors = Array.from({ length: 240 }, () => nd.array(new Float64Array(2 ** 17)));
    tensors.push(nd.zeros([2 ** 22]));
    return nd.runtime().liveBytes;
  });
  expect(live).toBeGreaterThan(200 * MEBIBYTE);
});

describe('a call whose sizes show that it cannot fit is refused, and moves nothing', () => {
  function costOf(nd, call) {
    const kept = [1, 2].map((value) => nd.scope(() => nd.full([2 ** 22], value)));
    const many = (...shape) => nd.broadcastTo(nd.array(1), shape);
    const before = [nd.runtime().liveBytes, nd.runtime().heapBytes];
    try {
      new Function('nd', 'many', call)(nd, many);
    } catch (error) {
      const [live, heap] = [nd.runtime().liveBytes - before[0], nd.runtime().heapBytes - before[1]];
      return { error: error.name, moved: live < 0, grown: heap > 0, kept: kept.map((t) => t.item(-1)) };
    }
    return 'no error';
  }

  const REFUSED = { error: 'MemoryError', moved: false, grown: false, kept: [1, 2] };

  test.each([
    'nd.divmod(many(2 ** 28 - 1024), 3)',
    'nd.modf(many(2 ** 28 - 1024))',
    'nd.fft.fft([1, 1, 1], { n: 120000007 })',
    'nd.fft.irfft([1, 1, 1], { n: 120000007 })',
    'nd.fft.fft2(many(4, 4), { s: [2 ** 10, 2 ** 22] })',
    'nd.meshgrid(many(600), many(600), many(600))',
    'nd.gradient(many(600, 600, 600))',
    'nd.sort(many(2 ** 28 - 1024))',
    'nd.argsort(many(2 ** 27 + 2 ** 26))',
    ...['eig', 'eigh', 'svd', 'qr', 'inv'].map((name) => `nd.linalg.${name}(many(14000, 14000))`),
  ])('%s', (call) => expect(inChildProcess(costOf, call)).toEqual(REFUSED));

  test.each(['nd.zeros([2 ** 25])', 'many(2 ** 25).add(1)', 'nd.frexp(many(3 * 2 ** 23))'])(
    '%s, in a small heap',
    (call) => expect(inSmallHeap(costOf, call)).toEqual(REFUSED),
  );
});

test.each([
  'nd.divmod(many(2 ** 24 - 2 ** 20), 3)',
  'nd.sort(many(2 ** 23 + 2 ** 20))',
  'nd.argsort(many(2 ** 23))',
  'nd.fft.fft(many(2 ** 22 + 2 ** 21))',
  'nd.fft.fft([1, 1, 1], { n: 1000003 })',
  'nd.gradient(many(2000, 3000))',
])('%s only just fits in a small heap, and is not refused', (call) => {
  const job = (nd, call) =>
    [new Function('nd', 'many', `return ${call}`)(nd, (...shape) => nd.broadcastTo(nd.array(1), shape))].flat()[0].size;
  expect(inSmallHeap(job, call)).toBeGreaterThan(1e6);
});
