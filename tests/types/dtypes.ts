// types.test.js compiles this. Each line fails to compile if a result has another dtype, wider or narrower.
import * as nd from 'ndwasm';

type Exactly<Actual, Expected> = [Actual, Expected] extends [Expected, Actual] ? Expected : never;
declare function has<T extends nd.Tensor, const D extends nd.DType>(tensor: T, dtype: D & Exactly<T['dtype'], D>): void;
declare const anyDType: nd.DType;

const f32 = nd.zeros([2], 'float32');
const u8 = nd.array(Uint8Array.of(1));

has(f32, 'float32');
has(u8, 'uint8');
has(nd.zeros([2]), 'float64');
has(nd.zeros([2], {}), 'float64');
has(nd.zeros([2], { dtype: 'int8' }), 'int8');
has(nd.zeros([2], anyDType), anyDType);
has(nd.asarray(f32, { order: 'C' }), 'float32');
has(nd.zerosLike(u8, { shape: [3] }), 'uint8');
has(nd.array([[1, 2]]), 'float64');
has(nd.array([1n]), 'int64');
has(nd.arange(0, 5), 'float64');
has(nd.arange(0, 5, { dtype: 'int32' }), 'int32');
has(nd.eye(3, 3, 0, {}), 'float64');
has(nd.full([3], 1, 'int8'), 'int8');
has(nd.frombuffer(new ArrayBuffer(8), { count: 1 }), 'float64');
has(nd.linspace(0, 1, 5), 'float64');
has(nd.fft.fftfreq(4, 0.5), 'float64');
has(nd.fft.rfftfreq(4, { dtype: 'float32' }), 'float32');
has(f32.add(1).tanh().sum({ axis: 0 }), 'float32');
has(nd.sum(f32, 0, { keepdims: true }), 'float32');
has(nd.sum(f32, { dtype: 'int8' }), 'int8');
has(nd.add(f32, 1, { out: u8 }), 'uint8');
has(u8.sum(), 'uint64');
has(u8.mean(), 'float64');
has(f32.greater(u8), 'bool');
has(f32.argmax(), 'int32');
has(f32.astype('float16'), 'float16');
has(f32.T.get(0).reshape([1]).matmul(f32).clip(0, 1).real, 'float32');
has(nd.concatenate([f32, f32], { axis: 0 }), 'float32');
has(nd.where(u8, f32, 0), 'float32');
has(nd.fuse((a: nd.Tensor<'float32'>, gain: number) => a.multiply(gain))(f32, 2), 'float32');

// @ts-expect-error The check itself must be able to fail.
has(nd.zeros([2], anyDType), 'float32');
// @ts-expect-error There is no such option.
nd.sum(f32, { axes: 0 });
// @ts-expect-error There is no such dtype.
nd.zeros([1], 'float31');

export const items: [number, bigint, Float32Array] = [f32.sum().item(), u8.sum().item(), f32.toTypedArray()];

// A long chain on an unknown dtype must stay cheap to check.
export const chain = (a: nd.Tensor): number =>
  a.subtract(a.mean(0)).multiply(a).add(1).divide(a).tanh().argmax().item();

// A call never takes its dtype from what is expected of it.
export let pixels = nd.ones(2, 'uint8');
// @ts-expect-error The quotient is float64.
pixels = pixels.divide(255);
// @ts-expect-error Numbers make float64.
export const ids: nd.Tensor<'int64'> = nd.array([101, 2023]);

has(u8.add(1), 'uint8');
has(u8.add(0.5), 'float64');
has(u8.add(nd.float(1)), 'float64');
has(u8.add(f32), 'float32');
has(nd.zeros(2, '<f4'), 'float32');
has(u8.astype('M8[s]'), 'datetime64[s]');
has(nd.einsum('i,i', f32, u8), 'float32');
has(nd.einsum('i,i', f32, u8, { optimize: true }), 'float32');

// Generic code keeps its dtype wherever the constraint proves that it may.
export const standardized = <D extends nd.FloatDType>(a: nd.Tensor<D>): nd.Tensor<D> =>
  nd.divide(1, nd.exp(a.subtract(a.mean(0)).divide(a.std({ axis: 0 }).add(1e-9))));
export const doubled = <D extends nd.DType>(a: nd.Tensor<D>): nd.Tensor<D> => nd.concatenate([a.add(a), a]);
// @ts-expect-error Integers would become float64.
export const halved = <D extends nd.NumericDType>(a: nd.Tensor<D>): nd.Tensor<D> => a.divide(2);
