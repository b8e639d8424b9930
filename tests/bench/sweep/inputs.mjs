// The names that a case of the sweep can use, besides `nd` and `rng`. They are written as the cases are.

/** `order` is that of a matrix to decompose, and `width` that of a square one to multiply. */
export const SIZES = {
  small: { n: 16, side: 4, order: 4, width: 4, height: 8, features: 4 },
  large: { n: 1_000_000, side: 1000, order: 200, width: 500, height: 20_000, features: 64 },
};

export const INPUTS = {
  // Vectors of n elements.
  x: 'rng.random(n)',
  y: 'rng.uniform(0.5, 2, n)',
  signed: 'rng.uniform(-10, 10, n)',
  aboveOne: 'rng.uniform(1, 10, n)',
  nearOne: 'rng.uniform(0.999, 1.001, n)',
  gappy: 'nd.where(nd.less(rng.random(n), 0.1), nd.divide(nd.zeros(n), 0), x)',
  x32: "x.astype('float32')",
  y32: "y.astype('float32')",
  z: { js: 'x.add(y.multiply({ re: 0, im: 1 }))', py: 'x + y * 1j' },
  ints: "rng.integers(1, 1000, n, { dtype: 'int32' })",
  digits: "rng.integers(1, 10, n, { dtype: 'int32' })",
  longs: 'rng.integers(1, 1000, n)',
  octets: "rng.integers(0, 256, n, { dtype: 'uint8' })",
  bits: 'nd.less(rng.random(n), 0.5)',
  mask: 'nd.less(rng.random(n), 0.5)',
  allTrue: 'nd.less(x, 1)',
  // Each language has indices of the dtype that its own functions give.
  positions: 'rng.permutation(n)',
  picks: 'nd.argmax(rng.random([n, 2]), 1)',

  // Vectors of `side` elements.
  v: 'rng.random(side)',
  knots: 'nd.linspace(0, 1, side)',
  columns: 'rng.permutation(side)',

  // About n elements in several axes.
  m: 'rng.random([side, side])',
  m32: "m.astype('float32')",
  zm: 'z.reshape([side, side])',
  grid: 'mask.reshape([side, side])',
  ranks: 'nd.argsort(m, 1)',
  cube: 'x.reshape([-1, 2, 4])',
  triples: 'rng.random([side, side, 3])',
  tall: 'rng.random([height, features])',
  perRow: 'rng.random(height)',
  perFeature: 'rng.random(features)',

  // For cubic work.
  a: 'rng.random([width, width])',
  b: 'rng.random([width, width])',
  a32: "a.astype('float32')",
  b32: "b.astype('float32')",
  za: { js: 'a.add(b.multiply({ re: 0, im: 1 }))', py: 'a + b * 1j' },
  square: 'nd.add(nd.eye(order), rng.uniform(-0.05, 0.05, [order, order]))',
  definite: 'nd.matmul(square, square.T)',
  rhs: 'rng.random(order)',
  batch: 'nd.add(nd.eye(4), rng.uniform(-0.2, 0.2, [height, 4, 4]))',

  // Values of the host language.
  list: 'v.tolist()',
  bytes: 'x.tobytes()',
  npy: { js: 'nd.serializeNpy(m)', py: 'npy_bytes(m)' },

  // A case may write to `target` alone. It gets a new one, which is then its result.
  target: 'rng.random([side, side])',
};
