import * as nd from '../../../dist/index.mjs';

const typedArrays = new WeakMap();
function typedArrayOf(a) {
  if (!typedArrays.has(a)) typedArrays.set(a, a.toTypedArray());
  return typedArrays.get(a);
}

const WITH_TEMPORARIES = {
  steps: (a, b) => a.multiply(b).add(1).tanh(),
  addition: (a, b) => a.add(b),
  product: (a, b) => a.matmul(b),
  // What `array` makes cannot be dropped.
  copyIn: (a) => nd.array(typedArrayOf(a)),
  copyInAndSteps: (a, b) => WITH_TEMPORARIES.steps(nd.array(typedArrayOf(a)), b),
  updates: (a, b) =>
    Array(10)
      .fill(b)
      .reduce((total, term) => total.add(term), a),
  // The view is what gets freed.
  writtenBack: (a, b) => a.add(b).multiply(0.5).subtract(1, { out: a }).get('...'),
};
// In an array, a result escapes `free`.
const disposalOps = Object.fromEntries(
  Object.entries(WITH_TEMPORARIES).flatMap(([name, work]) => [
    [`${name}InScope`, (a, b) => nd.scope(() => work(a, b))],
    [`${name}Undisposed`, (a, b) => [work(a, b)]],
  ]),
);
const chain = (a, b) => a.multiply(b).add(a).subtract(0.5).multiply(b).add(1);

export async function start({ threads }) {
  nd.configure({ threads });
  await nd.ready();
  const ops = {
    add: nd.add,
    multiply: nd.multiply,
    exp: (a) => nd.exp(a),
    sin: (a) => nd.sin(a),
    tanh: (a) => nd.tanh(a),
    log: (a) => nd.log(a),
    sum: (a) => nd.sum(a),
    sumColumns: (a) => nd.sum(a, 0),
    sumRows: (a) => nd.sum(a, 1),
    std: (a) => nd.std(a),
    argmaxRows: (a) => nd.argmax(a, 1),
    transposedCopy: (a) => nd.scope(() => a.T.copy()),
    toFloat32: (a) => a.astype('float32'),
    matmul: nd.matmul,
    sort: (a) => nd.sort(a),
    argsort: (a) => nd.argsort(a),
    fft: (a) => nd.fft.fft(a),
    solve: (a, b) => nd.linalg.solve(a, b),
    svd: (a) => nd.scope(() => nd.linalg.svd(a).S),
    load: (file) => nd.load(file),
    loadtxt: (file) => nd.loadtxt(file, { delimiter: ',' }),
    ...disposalOps,
    chain: (a, b) => nd.scope(() => chain(a, b)),
    fusedChain: nd.fuse(chain),
    plainChain: chain,
    expression: (a, b) => nd.expr`(${a} * ${b} + ${a} - 0.5) * ${b} + 1`,
  };
  return {
    ops,
    bursty: Object.values(disposalOps),
    dtypes: ['float16', 'float32', 'float64', 'int32', 'uint8'],
    views: { transposed: (a) => a.T, reversed: (a) => a.get('::-1'), stepped: (a) => a.get('::2') },
    make: (values, { dtype, shape }) => nd.scope(() => nd.array(values, dtype).reshape(shape)),
    read: (result, count) => nd.scope(() => nd.ravel(result).get(`:${count}`).toTypedArray()),
    free: (result) => result.dispose?.(),
  };
}
