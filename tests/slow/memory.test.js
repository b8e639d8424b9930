// Each job has a process of its own, since peak RSS only ever rises.
const { inChildProcess } = require('../support/child');

const PEAK = require.resolve('../support/peak');

// A sum can be dropped and computed again, but what a scope returns has to move out of the heap.
test.each([
  [8, 'dropped'],
  [100, 'dropped'],
  [8, 'moved'],
])('a synchronous loop that leaves 24 GB of temporaries of %i MB to be %s peaks under 1 GB', (megabytes, fate) => {
  const job = (nd, peak, megabytes, fate) => {
    let tensor = nd.zeros([(megabytes * 1e6) / 8]);
    const step = () => tensor.add(megabytes);
    for (let done = 0; done < 24000; done += megabytes) tensor = fate === 'moved' ? nd.scope(step) : step();
    return { last: tensor.mean().item(), peakBytes: require(peak)() };
  };
  const { last, peakBytes } = inChildProcess(job, PEAK, megabytes, fate);
  expect(last).toBe(24000);
  expect(peakBytes).toBeLessThan(1e9);
});

test('dropped results do not pile up the inputs that they were computed from', () => {
  const { last, peakBytes } = inChildProcess((nd, peak) => {
    let total = nd.zeros([1e6]);
    for (let i = 0; i < 1000; i++) total = total.add(nd.array(new Float64Array(1e6).fill(1)));
    return { last: total.mean().item(), peakBytes: require(peak)() };
  }, PEAK);
  expect(last).toBe(1000);
  expect(peakBytes).toBeLessThan(1e9);
});

test('3 million small tensors peak under 600 MB', () => {
  const { last, peakBytes } = inChildProcess((nd, peak) => {
    const ones = nd.ones([16]);
    let tensor = nd.zeros([16]);
    for (let i = 0; i < 3e6; i++) tensor = tensor.add(ones);
    return { last: tensor.mean().item(), peakBytes: require(peak)() };
  }, PEAK);
  expect(last).toBe(3e6);
  expect(peakBytes).toBeLessThan(600e6);
});

test('5 GB of live tensors, more than the heap can hold, all stay readable', () => {
  const ranges = inChildProcess((nd) => {
    const tensors = Array.from({ length: 100 }, (_, i) => nd.scope(() => nd.full([12.5e6], i, 'int32')));
    return tensors.map((tensor) => [tensor.min().item(), tensor.max().item()]);
  });
  expect(ranges).toEqual(Array.from({ length: 100 }, (_, i) => [i, i]));
});

test('operands that cannot fit in the heap together are a MemoryError, and stay readable', () => {
  const outcome = inChildProcess((nd) => {
    const [a, b] = [1, 2].map((value) => nd.full([1.5e9], value, 'uint8'));
    try {
      return nd.add(a, b).shape;
    } catch (error) {
      return [error.name, a.get(-1).item(), b.get(-1).item()];
    }
  });
  expect(outcome).toEqual(['MemoryError', 1, 2]);
});

test('a tensor fits in the room that others leave, though a worker started between them', () => {
  const outcome = inChildProcess((nd) => {
    nd.configure({ threads: 2 });
    return [1.4e9, 1.4e9, 1.6e9].map((size, i) => nd.full([size], i, 'uint8')).map((tensor) => tensor.item(-1));
  });
  expect(outcome).toEqual([0, 1, 2]);
});
