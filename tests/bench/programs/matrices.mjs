import * as nd from '../../../dist/index.mjs';

export function gramSchmidt(n) {
  const rng = nd.random.defaultRng(4);
  let a = rng.standardNormal([120, n]);
  for (let pass = 0; pass < 3; pass++) {
    const q = nd.zeros([120, n]);
    for (let j = 0; j < n; j++) {
      let v = a.get(':', j);
      for (let i = 0; i < j; i++) {
        v = v.subtract(q.get(':', i).matmul(v).multiply(q.get(':', i)));
      }
      q.set(':', j, v.divide(nd.linalg.norm(v)));
    }
    a = q;
  }
  return a;
}

export function principalComponents(n) {
  const rng = nd.random.defaultRng(5);
  const x = nd.matmul(rng.standardNormal([n, 10]), rng.standardNormal([10, 100])).add(rng.random([n, 100]));
  const centred = x.subtract(x.mean({ axis: 0 }));
  const covariance = centred.T.matmul(centred).divide(n - 1);
  const { eigenvalues: values, eigenvectors: vectors } = nd.linalg.eigh(covariance);
  const top = vectors.get(':', nd.argsort(values).get('::-1').get(':10'));
  const scores = centred.matmul(top);
  const error = centred.subtract(scores.matmul(top.T)).power(2).mean();
  return [values, scores.std({ axis: 0 }), error];
}

export function kalmanFilter(n) {
  const rng = nd.random.defaultRng(6);
  const measurements = nd.cumsum(rng.normal(0.5, 1, [n, 2]), { axis: 0 });
  const F = nd.eye(4).add(nd.multiply(0.1, nd.eye(4, { k: 2 })));
  const H = nd.eye(2, 4);
  const Q = nd.multiply(0.01, nd.eye(4));
  const R = nd.multiply(0.5, nd.eye(2));
  let x = nd.zeros(4);
  let P = nd.eye(4);
  const track = nd.zeros([n, 4]);
  for (let t = 0; t < n; t++) {
    x = F.matmul(x);
    P = F.matmul(P).matmul(F.T).add(Q);
    const S = H.matmul(P).matmul(H.T).add(R);
    const K = P.matmul(H.T).matmul(nd.linalg.inv(S));
    x = x.add(K.matmul(measurements.get(t).subtract(H.matmul(x))));
    P = nd.eye(4).subtract(K.matmul(H)).matmul(P);
    track.set(t, x);
  }
  return [track, P];
}

export function gaussianProcess(n) {
  const rng = nd.random.defaultRng(7);
  const x = nd.sort(rng.uniform(0, 10, n));
  const y = nd.sin(x).add(rng.normal(0, 0.1, n));
  const grid = nd.linspace(0, 10, 200);
  const kernel = (a, b) => nd.exp(nd.multiply(-0.5, a.get(':', null).subtract(b.get(null, ':')).power(2)));
  const K = kernel(x, x).add(nd.multiply(0.01, nd.eye(n)));
  const weights = nd.linalg.solve(K, y);
  const logDeterminant = nd.multiply(2, nd.log(nd.diag(nd.linalg.cholesky(K))).sum());
  return [kernel(grid, x).matmul(weights), logDeterminant];
}
