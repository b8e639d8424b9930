import * as np from 'numpy-ts';

/** Frees a temporary, as its docs advise for loops. */
function using(temporary, use) {
  const result = use(temporary);
  temporary.dispose();
  return result;
}

export function start() {
  // With its default of 256 MB, the larger rows would fall back to JavaScript loops.
  np.configureWasm({ maxMemory: 2 ** 30 });
  return {
    ops: {
      add: np.add,
      multiply: np.multiply,
      exp: (a) => np.exp(a),
      sin: (a) => np.sin(a),
      tanh: (a) => np.tanh(a),
      log: (a) => np.log(a),
      sum: (a) => np.sum(a),
      sumColumns: (a) => np.sum(a, 0),
      sumRows: (a) => np.sum(a, 1),
      std: (a) => np.std(a),
      argmaxRows: (a) => np.argmax(a, 1),
      transposedCopy: (a) => using(a.T, np.ascontiguousarray),
      toFloat32: (a) => a.astype('float32'),
      matmul: np.matmul,
      sort: (a) => np.sort(a),
      argsort: (a) => np.argsort(a),
      fft: (a) => np.fft.fft(a),
      solve: np.linalg.solve,
      svd(a) {
        const { u, s, vt } = np.linalg.svd(a);
        u.dispose();
        vt.dispose();
        return s;
      },
    },
    dtypes: ['float16', 'float32', 'float64', 'int32', 'uint8'],
    views: { transposed: (a) => a.T, reversed: (a) => a.slice('::-1'), stepped: (a) => a.slice('::2') },
    make: (values, { dtype, shape }) => using(np.array(Array.from(values), dtype), (flat) => flat.reshape(...shape)),
    read: (result) => (typeof result === 'object' ? using(np.copy(result), (flat) => flat.data.slice()) : [result]),
    free: (result) => result.dispose?.(),
  };
}
