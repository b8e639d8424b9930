import * as ort from 'onnxruntime-web';
// The package does not export the schema of its own models.
import schema from '../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';

const { ModelProto, TensorProto } = schema.onnx;
const anyFloats = (name) => ({ name, type: { tensorType: { elemType: TensorProto.DataType.FLOAT } } });

const MATMUL = ModelProto.encode({
  irVersion: 8,
  opsetImport: [{ version: 17 }],
  graph: {
    name: 'matmul',
    node: [{ opType: 'MatMul', input: ['a', 'b'], output: ['c'] }],
    input: [anyFloats('a'), anyFloats('b')],
    output: [anyFloats('c')],
  },
}).finish();

export async function start({ assets, threads }) {
  if (assets) ort.env.wasm.wasmPaths = assets;
  ort.env.wasm.numThreads = threads;
  const session = await ort.InferenceSession.create(MATMUL);
  return {
    ops: { matmul: async (a, b) => (await session.run({ a, b })).c },
    dtypes: ['float32'],
    make: (values, { shape }) => new ort.Tensor(values, shape),
    read: (result) => result.data,
    free: (result) => result.dispose(),
  };
}
