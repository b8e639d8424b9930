// Code that must compile under strict, with no cast, against the libraries' own declarations.
import * as Comlink from 'comlink';
import * as nd from 'ndwasm';
import * as ort from 'onnxruntime-web';

Comlink.transferHandlers.set('ndwasm', nd.comlinkHandler);

export async function classify(session: ort.InferenceSession, image: nd.Tensor<'uint8'>): Promise<number> {
  const { dtype, data, shape } = nd.expr`(${image} - ${nd.float(127)}) / ${128}`.astype('float32').toObject();
  const { logits } = await session.run({ input: new ort.Tensor(dtype, data, shape) });
  return nd.fromObject(logits).argmax().item();
}

const bytes = nd.zeros(2, 'uint8');
export const kept: nd.Tensor<'uint8'> = nd.fromObject(structuredClone(bytes.toObject()));
export const typed: nd.Tensor<'int64'> = nd.fromObject(new ort.Tensor('int64', [1n], [1]));
export const strided: nd.Tensor<'int16'> = nd.fromObject({ data: Int16Array.of(1), shape: [1], stride: [1] });
// @ts-expect-error The dtype is known, and is another.
export const wrong: nd.Tensor<'float32'> = nd.fromObject(bytes.toObject());
// @ts-expect-error The dtype of an expression is not known.
export const unknown: nd.Tensor<'float32'> = nd.expr`${bytes} / 2`;

interface Inputs {
  bytes: nd.Tensor;
  gain: number;
}
const inputs: Inputs = { bytes, gain: 2 };
export const [quotient, remainder] = nd.evaluate('np.divmod(bytes, gain)', inputs);
// @ts-expect-error A function cannot be a variable.
nd.evaluate('f(1)', { f: Math.sqrt });
