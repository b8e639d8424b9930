// A port of `classified` in exercises.py: the steps before and after an image classifier, with no cast.
import * as nd from 'ndwasm';
import * as ort from 'onnxruntime-web';

function toOnnx(tensor: nd.Tensor<'float32'>): ort.Tensor {
  const { dtype, data, shape } = tensor.toObject();
  return new ort.Tensor(dtype, data, shape);
}

export async function classified(model: Uint8Array, pixels: number[][][], weights: number[][]) {
  const image = nd.array(pixels, 'uint8').get('1:-1', '1:-1', ':3');
  const mean = nd.array([0.485, 0.456, 0.406], 'float32');
  const std = nd.array([0.229, 0.224, 0.225], 'float32');
  const batch = nd.expr`((${image}.astype(float32) / 255.0 - ${mean}) / ${std}).transpose(2, 0, 1)[None]`;

  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(model);
  const feeds = { batch: toOnnx(batch.astype('float32')), weights: toOnnx(nd.array(weights, 'float32')) };
  const outputs = await session.run(feeds);
  await session.release();

  const logits = nd.fromObject(outputs.logits).astype('float32').get(0);
  const { values, indices } = nd.topk(nd.softmax(logits), 3);
  const labels: number[] = indices.tolist();
  const scores: number[] = values.tolist();
  return { labels, scores };
}
