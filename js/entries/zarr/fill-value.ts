// The value of the elements of chunks that a store leaves out.
import { type DType, scope, type Tensor, zerosLike } from 'ndwasm';
import { quote, refuse } from './errors';
import { type Descr, tensorOf } from './items';
import type { Json } from './store';

const NOT_A_TIME = -(2n ** 63n);

function assign(target: Tensor, value: unknown): void {
  const { dtype } = target;
  const isTime = /^(datetime|timedelta)/.test(dtype);
  if (isTime) return target.set(value === null || value === 'NaT' ? NOT_A_TIME : BigInt(value as string));
  if (value === null) return;
  if (dtype === 'record')
    return target.fieldNames!.forEach((name) => assign(target.field(name), (value as Json)[name]));
  if (dtype.startsWith('complex'))
    return [target.real, target.imag].forEach((part, i) => assign(part, (value as unknown[])[i]));
  // Python's zarr 2 wrote 0 for text.
  if (/^[SU]/.test(dtype))
    return target.set(value === 0 ? '' : dtype[0] === 'S' ? atob(value as string) : (value as string));
  if (!dtype.includes('float')) return target.set(BigInt(value as string));
  if (String(value).startsWith('0x')) return assign(target.view(`uint${8 * target.itemsize}` as DType), value);
  if (Number.isNaN(Number(value)) && value !== 'NaN') throw new TypeError('it is not a number');
  target.set(Number(value));
}

/** A tensor without axes. `sample` has the dtype of `descr`. */
export async function fillOf(value: unknown, descr: Descr, sample: Tensor, voidAs?: DType): Promise<Tensor> {
  try {
    const isInBase64 = typeof value === 'string' && (Array.isArray(descr) || descr[1] === 'V');
    if (isInBase64)
      return await tensorOf(
        descr,
        [],
        Uint8Array.from(atob(value), (c) => c.charCodeAt(0)),
        voidAs,
      );
    return scope(() => {
      const fill = zerosLike(sample, { shape: [] });
      assign(fill, value ?? null);
      return fill;
    });
  } catch {
    return refuse(`bad metadata: the fill value ${quote(value)} does not suit the dtype ${sample.dtype}`);
  }
}
