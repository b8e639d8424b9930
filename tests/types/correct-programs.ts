// types.test.js compiles this. Each export is correct code, which must need no cast.
import * as nd from 'ndwasm';

declare const t: nd.Tensor<'float32'>, mask: nd.Tensor<'bool'>, loaded: nd.Tensor;
declare const nested: nd.Nested<number>, lengths: nd.Tensor<'int32'>;

// Lists.
export const copies: nd.Tensor<'float64'>[] = [nd.array(t.tolist()), nd.array(nested)];
export const copyOfLoaded: nd.Tensor = nd.array(loaded.tolist());
export const rows: number[][] = t.tolist();
export const loadedRows: number[][] = loaded.tolist();
export const only: number = t.sum().tolist();
export const asReleased: nd.Nested<number> = t.tolist();
export const orNull: nd.Nested<number> | null = t.tolist();
export const listOf = <D extends nd.DType>(a: nd.Tensor<D>): nd.Nested<nd.Item<D>> => a.tolist();
export const doubles: number[] = t.tolist().map((value) => 2 * value);
export const shaped = nd.zeros(lengths.tolist());
export function spread(): number {
  const [[a, b], [c]] = t.tolist();
  const [low, high] = nd.nanpercentile(loaded, [2, 98]).tolist();
  return a * b - c + high - low;
}
export function narrowed(): string {
  const list = t.tolist();
  if (Array.isArray(list)) return list.join();
  return list.toFixed();
}
export function narrowedByType(): number {
  const list = t.tolist();
  return typeof list === 'number' ? list : list.length;
}
// @ts-expect-error The depth is open, but the elements are not.
export const words: string[] = t.tolist();
// @ts-expect-error They are bigints.
export const total: number = mask.sum().tolist();

// Bytes, counts and single numbers.
export const blobs = [new Blob([t.tobytes(), t.toTypedArray()]), new Blob([loaded.toTypedArray()])];
export const counted = [nd.ones(mask.sum()), t.reshape(mask.sum(), -1), nd.eye(2n), nd.linspace(0, 1, mask.sum())];
export const numbers: number[] = [mask.sum().toNumber(), loaded.max().toNumber(), loaded.std().item()];
export const error: number = loaded.subtract(t).divide(loaded).abs().max().item();
export const slopes = nd.gradient(t, { axis: 0 }).abs();

// Generic code keeps its dtype wherever the constraint proves that it may.
export const standardized = <D extends nd.FloatDType>(a: nd.Tensor<D>): nd.Tensor<D> =>
  nd.divide(1, nd.exp(a.subtract(a.mean(0)).divide(a.std({ axis: 0 }).add(1e-9)))).clip(0, 1);
export const doubled = <D extends nd.DType>(a: nd.Tensor<D>): nd.Tensor<D> => nd.concatenate([a.add(a), a.max(0)]);
export const converted = <D extends nd.DType>(like: nd.Tensor<D>): nd.Tensor<D> => t.astype(like.dtype);
export const elements = <D extends nd.DType>(a: nd.Tensor<D>): nd.TypedArrayOf<D> => a.toTypedArray();
export const wrapped = <T extends nd.TensorLike>(a: T): nd.Tensor => nd.add(a, 1).multiply(a).sum().clip(a, 2).sqrt();
// @ts-expect-error Integers would become float64.
export const halved = <D extends nd.NumericDType>(a: nd.Tensor<D>): nd.Tensor<D> => a.divide(2);

// Functions as arguments.
export const means: nd.Tensor<'float32'> = nd.applyAlongAxis(nd.mean, 0, t);
export const peaks: nd.Tensor<'int32'> = nd.applyAlongAxis(nd.argmax, 0, t);
export const chosen = (op: 'add' | 'divide', reduction: 'sum' | 'mean' | 'std'): nd.Tensor[] => [
  loaded[op](t)[reduction](),
  nd[reduction](nd[op](t, 2), { axis: 0 }),
  ...[nd.sin, nd.abs, nd.negative].map((f) => f(t)),
];
export const roots: Promise<nd.Tensor> = nd.load('a.npy').then(nd.sqrt);

// A long chain on an unknown dtype must stay cheap to check.
export const chain = (a: nd.Tensor): number =>
  a.subtract(a.mean(0)).multiply(a).add(1).divide(a).tanh().argmax().item();
