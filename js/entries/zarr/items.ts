// Zarr's data types are NumPy's. So items are decoded by reading them as the data of a .npy file.
import { type DType, load, parseNpy, type Tensor } from 'ndwasm';
import { quote, refuse } from './errors';
import { globals } from './host';
import type { Json } from './store';

/** As in a .npy header: a type string, or a list of fields. */
export type Descr = string | unknown[];

export function npyHeader(descr: Descr, shape: readonly number[]): Uint8Array {
  // JSON's strings and lists are Python's too.
  const text = `{'descr':${JSON.stringify(descr)},'fortran_order':False,'shape':[${shape}]}`;
  const bytes = new (globals().TextEncoder)().encode(text);
  const header = Uint8Array.from([0x93, ...Array.from('NUMPY\x03\x00size', (c) => c.charCodeAt(0)), ...bytes]);
  new DataView(header.buffer).setUint32(8, bytes.length, true);
  return header;
}

export function tensorOf(descr: Descr, shape: number[], data: Uint8Array, voidAs?: DType): Promise<Tensor> {
  async function* file(): AsyncGenerator<Uint8Array> {
    yield npyHeader(descr, shape);
    yield data;
  }
  return load(file(), { voidAs });
}

/** An empty tensor of the dtype. */
export function sampleOf(descr: Descr, voidAs?: DType): Tensor {
  try {
    return parseNpy(npyHeader(descr, [0]), { voidAs });
  } catch (error) {
    const advice = /pass the option voidAs.*/.exec((error as Error).message);
    return refuse(`there is no dtype for ${quote(descr)}${advice ? `: ${advice[0]}` : ''}`);
  }
}

/** From a data type of version 3, whose byte order is a codec's business. */
export function descrOf(type: unknown, order: '<' | '>'): Descr {
  const { name = type, configuration } = Object(type) as Json;
  const { length_bytes: length, unit, scale_factor: scale, fields } = Object(configuration) as Json;
  if (name === 'fixed_length_utf32') return `${order}U${Number(length) / 4}`;
  if (name === 'null_terminated_bytes') return `|S${length}`;
  if (name === 'raw_bytes') return `|V${length}`;
  if (name === 'numpy.datetime64' || name === 'numpy.timedelta64') {
    const code = name === 'numpy.datetime64' ? 'M8' : 'm8';
    return order + code + (unit === 'generic' ? '' : `[${scale === 1 ? '' : scale}${unit}]`);
  }
  if (Array.isArray(fields)) {
    // 'structured' lists pairs, and its successor 'struct' objects.
    return fields.map((field) => [field?.name ?? field?.[0], descrOf(field?.data_type ?? field?.[1], order)]);
  }
  const isNumber = typeof name === 'string' && /^(bool$|(u?int|b?float|complex)\d)/.test(name);
  return isNumber ? order + name : refuse(`there is no dtype for ${quote(type)}`);
}
