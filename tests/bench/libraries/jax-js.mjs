import { defaultDevice, init, numpy as np } from '@jax-js/jax';

/** Its functions consume their arguments, and work is not done until it is waited for. */
const awaited = (operation) => (a, b) => operation(a.ref, b?.ref).blockUntilReady();

const OPERATIONS = {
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
  matmul: np.matmul,
};

export async function start() {
  await init('wasm');
  defaultDevice('wasm');
  return {
    ops: Object.fromEntries(Object.entries(OPERATIONS).map(([name, operation]) => [name, awaited(operation)])),
    dtypes: ['float32', 'float64', 'int32'],
    make: (values, { dtype, shape }) => np.array(values, { shape, dtype }),
    read: (result) => result.ref.data(),
    free: (result) => result.dispose(),
  };
}
