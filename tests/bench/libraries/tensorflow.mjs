import * as wasmBackend from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

export async function start({ assets }) {
  if (assets) wasmBackend.setWasmPaths(assets);
  tf.enableProdMode();
  await tf.setBackend('wasm');
  return {
    ops: {
      add: tf.add,
      multiply: tf.mul,
      exp: (a) => tf.exp(a),
      tanh: (a) => tf.tanh(a),
      sum: (a) => tf.sum(a),
      sumColumns: (a) => tf.sum(a, 0),
      sumRows: (a) => tf.sum(a, 1),
      argmaxRows: (a) => tf.argMax(a, 1),
      transposedCopy: (a) => tf.transpose(a),
      matmul: (a, b) => (b.rank === 1 ? tf.dot(a, b) : tf.matMul(a, b)),
    },
    dtypes: ['float32', 'int32'],
    make: (values, { dtype, shape }) => tf.tensor(values, shape, dtype),
    read: (result) => result.dataSync(),
    free: (result) => result.dispose(),
  };
}
