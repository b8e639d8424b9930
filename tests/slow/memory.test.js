// Each job has a process of its own, since peak RSS only ever rises.
const { inChildProcess } = require('../support/child');

const PEAK = require.resolve('../support/peak');

test('a synchronous loop that drops 24 GB of temporaries peaks under 1 GB', () => {
  const { last, peakBytes } = inChildProcess((nd, peak) => {
    let tensor = nd.zeros([1e6]);
    for (let i = 0; i < 3000; i++) tensor = tensor.add(1);
    return { last: tensor.mean().item(), peakBytes: require(peak)() };
  }, PEAK);
  expect(last).toBe(3000);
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
    const tensors = Array.from({ length: 100 }, (_, i) => nd.full([12.5e6], i, 'int32'));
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
