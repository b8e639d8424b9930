// A user's program. It is only compiled.
import * as nd from 'ndwasm';

const a: nd.Tensor<'float32'> = nd.zeros([2, 3], 'float32');
export const values: Float32Array = a.add(1).reshape([-1]).toTypedArray();
export const count: bigint = nd.array([1], 'int64').item();
export const shape: readonly number[] = nd.matmul(a, a.T).mean({ axis: 0, keepdims: true }).shape;
export const loading: Promise<nd.Tensor> = nd.load('a.npy', { onProgress: ({ loaded }) => loaded.toFixed() });
export const isShapeError = (error: unknown): boolean => error instanceof nd.ValueError;

// @ts-expect-error There is no such dtype.
nd.zeros([2], 'float33');
// @ts-expect-error There is no such option.
a.sum({ axes: 0 });
// @ts-expect-error The items of a float32 tensor are numbers.
export const text: string = a.item();
