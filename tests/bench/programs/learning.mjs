import * as nd from '../../../dist/index.mjs';

export function neuralNetwork(steps) {
  const rng = nd.random.defaultRng(8);
  const x = rng.standardNormal([1024, 64], { dtype: 'float32' });
  const targets = nd.eye(10, { dtype: 'float32' }).get(x.get(':', ':10').argmax({ axis: 1 }));
  let w1 = nd.multiply(0.1, rng.standardNormal([64, 128], { dtype: 'float32' }));
  let w2 = nd.multiply(0.1, rng.standardNormal([128, 10], { dtype: 'float32' }));
  let b1 = nd.zeros(128, 'float32');
  for (let step = 0; step < steps; step++) {
    const rows = `${(step % 8) * 128}:${(step % 8) * 128 + 128}`;
    const batch = x.get(rows);
    const hidden = nd.maximum(batch.matmul(w1).add(b1), 0);
    const logits = hidden.matmul(w2);
    const odds = nd.exp(logits.subtract(logits.max({ axis: 1, keepdims: true })));
    const dLogits = nd.divide(odds.divide(odds.sum({ axis: 1, keepdims: true })).subtract(targets.get(rows)), 128);
    const dHidden = dLogits.matmul(w2.T).multiply(hidden.greater(0));
    w2 = w2.subtract(nd.multiply(0.1, hidden.T.matmul(dLogits)));
    w1 = w1.subtract(nd.multiply(0.1, batch.T.matmul(dHidden)));
    b1 = b1.subtract(nd.multiply(0.1, dHidden.sum({ axis: 0 })));
  }
  return [w1, w2];
}

export function gradientDescent(n) {
  const rng = nd.random.defaultRng(9);
  const x = rng.standardNormal([n, 50]);
  const y = x.matmul(rng.standardNormal(50)).add(rng.standardNormal(n)).greater(0);
  let w = nd.zeros(50);
  for (let step = 0; step < 300; step++) {
    const p = nd.divide(1, nd.add(1, nd.exp(x.matmul(w).negative())));
    w = w.subtract(nd.multiply(0.5, x.T.matmul(p.subtract(y))).divide(n));
  }
  return w;
}

export function kMeans(n) {
  const rng = nd.random.defaultRng(10);
  const points = nd.add(rng.uniform(-3, 3, [8, 6]).get(rng.integers(0, 8, n)), rng.standardNormal([n, 6]));
  const centres = points.get(':8').copy();
  for (let step = 0; step < 15; step++) {
    const distances = nd.power(points.get(':', null, ':').subtract(centres.get(null, ':', ':')), 2).sum({ axis: 2 });
    const labels = distances.argmin({ axis: 1 });
    for (let k = 0; k < 8; k++) {
      centres.set(k, points.get(labels.equal(k)).mean({ axis: 0 }));
    }
  }
  return centres;
}

export function nearestNeighbours(n) {
  const rng = nd.random.defaultRng(11);
  const known = rng.standardNormal([n, 16]);
  const labels = known.get(':', ':4').argmax({ axis: 1 });
  const queries = rng.standardNormal([500, 16]);
  const distances = nd
    .add(queries.power(2).sum({ axis: 1 }).get(':', null), known.power(2).sum({ axis: 1 }))
    .subtract(nd.multiply(2, queries.matmul(known.T)));
  const nearest = nd.argpartition(distances, 7, { axis: 1 }).get(':', ':7');
  const votes = labels.get(nearest).get(':', ':', null).equal(nd.arange(4)).sum({ axis: 1 });
  return votes.argmax({ axis: 1 });
}
