import * as nd from '../../../dist/index.mjs';

export function editDistance(n) {
  const rng = nd.random.defaultRng(1);
  const a = rng.integers(0, 4, n).tolist();
  const b = rng.integers(0, 4, n).tolist();
  const table = nd.zeros([n + 1, n + 1], 'int32');
  table.set(':', 0, nd.arange(n + 1));
  table.set(0, ':', nd.arange(n + 1));
  for (let i = 1; i <= n; i++) {
    for (let j = 1; j <= n; j++) {
      const replaced = table.get(i - 1, j - 1).item() + (a[i - 1] === b[j - 1] ? 0 : 1);
      table.set(i, j, Math.min(table.get(i - 1, j).item() + 1, table.get(i, j - 1).item() + 1, replaced));
    }
  }
  return table;
}

export function pageRank(n) {
  const rng = nd.random.defaultRng(2);
  const sources = rng.integers(0, n, 8 * n);
  const targets = rng
    .random(8 * n)
    .power(2)
    .multiply(n)
    .astype('int32');
  const degree = nd.bincount(sources, { minlength: n });
  let rank = nd.full(n, 1 / n);
  for (let step = 0; step < 30; step++) {
    const share = rank.divide(nd.maximum(degree, 1));
    const received = nd.bincount(targets, { weights: share.get(sources), minlength: n });
    const stranded = rank.get(degree.equal(0)).sum();
    rank = nd.add(0.15 / n, nd.multiply(0.85, received.add(stranded.divide(n))));
  }
  return rank;
}

export function shortestPaths(n) {
  const rng = nd.random.defaultRng(3);
  let distance = nd.where(rng.random([n, n]).less(0.1), rng.uniform(1, 10, [n, n]), Infinity);
  nd.fillDiagonal(distance, 0);
  for (let k = 0; k < n; k++) {
    distance = nd.minimum(distance, distance.get(':', k, null).add(distance.get(null, k, ':')));
  }
  return distance;
}

export function primeGaps(n) {
  const isPrime = nd.ones(n, 'bool');
  isPrime.set(':2', false);
  for (let p = 2; p <= Math.sqrt(n); p++) {
    if (isPrime.get(p).item()) {
      isPrime.set(`${p * p}::${p}`, false);
    }
  }
  const primes = nd.nonzero(isPrime)[0];
  return [nd.bincount(nd.diff(primes).floorDivide(2)), nd.bincount(primes.mod(10))];
}
