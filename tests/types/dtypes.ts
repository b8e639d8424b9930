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

// The dtype survives.
declare const i64: nd.Tensor<'int64'>, mask: nd.Tensor<'bool'>, anyNumber: number;
has(nd.trapezoid(f32), 'float32');
has(f32.clip(f32.min(), f32.max()), 'float32');
has(nd.where(mask, u8, 0), 'uint8');
has(i64.add(1), 'int64');
has(nd.fft.ifft2(nd.fft.fft2(f32)).real, 'float32');
has(nd.fft.irfft(nd.fft.rfft(f32)), 'float32');

// Where the dtype depends on a value, the type names each that may come.
declare const byteOrFloat: 'uint8' | 'float64',
  small: nd.Tensor<'uint8' | 'int8'>,
  promoted: 'uint8' | 'int8' | 'int16';
has(u8.add(anyNumber), byteOrFloat);
has(u8.add(1e18), byteOrFloat);
has(small.add(small), promoted);
has(nd.concatenate([small, small]), promoted);

// A dtype that comes from data or a callback.
has(await nd.load('a.npy'), anyDType);
has(await nd.load('a.npy', { dtype: 'f4' }), 'float32');
has(await (await nd.open('a.npy', { dtype: 'u1' })).get(0), 'uint8');
has((await nd.loadNpz('a.npz', { dtype: 'int8' })).a, 'int8');
has(await (await nd.openNpz('a.npz')).load('a', { dtype: 'int8' }), 'int8');
has((await nd.loadSafetensors('a.safetensors', { dtype: 'float32' })).a, 'float32');
has(await (await nd.openSafetensors('a.safetensors', { dtype: 'float32' })).get('a', 0), 'float32');
has(
  nd.scope(() => u8.add(1)),
  'uint8',
);
has(nd.fromImageData(new ImageData(1, 1)), 'uint8');
has(nd.fromObject(u8.toObject()), 'uint8');
// @ts-expect-error The file decides.
export const fromFile: nd.Tensor<'float32'> = await nd.load('a.npy');
// @ts-expect-error The option says otherwise.
export const contradicted: nd.Tensor<'float32'> = await nd.load('a.npy', { dtype: 'float64' });
// @ts-expect-error A pickled member may be anything.
export const pickled: nd.Tensor = (await nd.loadNpz('a.npz', { allowPickle: true, dtype: 'int8' })).a;
// @ts-expect-error The text decides.
export const fromText: nd.Tensor<'float32'> = nd.expr`${f32} + 1`;
