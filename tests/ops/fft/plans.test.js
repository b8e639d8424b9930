const nd = require('ndwasm');

afterAll(() => nd.shutdown());

test('the cache of plans stops growing', () => {
  // Each of these primes needs more than 10 MB of tables.
  const isPrime = (n) => Array.from({ length: 500 }, (_, i) => i + 2).every((factor) => n % factor !== 0);
  const primes = Array.from({ length: 400 }, (_, i) => 220000 + i).filter(isPrime);
  const heapAfter = (lengths) => {
    for (const n of lengths) nd.fft.ifft([1, 2, 3], n).dispose();
    return nd.runtime().heapBytes;
  };
  const full = heapAfter(primes.slice(0, 8));
  expect(primes.length).toBeGreaterThanOrEqual(20);
  expect(heapAfter(primes.slice(8, 20)) - full).toBeLessThan(40e6);
});
