// The constants of the Array API standard, and its way to ask what a library supports.
import type { DType, NumericDType } from '../../core/dtypes';
import { ValueError } from '../../runtime/errors';
import { calling, checkOptions, fail } from '../../runtime/failure';
import { type DTypeKind, isdtype } from './dtype-queries';

/** The base of natural logarithms. */
export const e: number = Math.E;
/** The ratio of a circle's circumference to its diameter. */
export const pi: number = Math.PI;
/** Positive infinity. */
export const inf: number = Infinity;
/** Not a number. */
export const nan: number = NaN;
/** In an index, it adds an axis of length 1. */
export const newaxis = null;
/** The edition of the Array API standard that the library follows. */
export const arrayApiVersion: string = '2025.12';

export interface DeviceOptions {
  /** The only device is `'cpu'`. */
  device?: 'cpu' | null;
}

export interface DTypesOptions extends DeviceOptions {
  /** Keeps the dtypes for which `isdtype` holds. */
  kind?: DType | DTypeKind | readonly (DType | DTypeKind)[] | null;
}

export interface ArrayNamespaceInfo {
  capabilities(): { 'boolean indexing': boolean; 'data-dependent shapes': boolean; 'max dimensions': number };
  defaultDevice(): 'cpu';
  devices(): 'cpu'[];
  /** The dtypes of numbers, of complex numbers, of bigints, and of the positions that functions return. */
  defaultDtypes(options?: DeviceOptions): Record<'real floating' | 'complex floating' | 'integral' | 'indexing', DType>;
  /** The standard's dtypes by name, and so none of the narrow floats. */
  dtypes(options?: DTypesOptions): Partial<Record<NumericDType, NumericDType>>;
}

const STANDARD_DTYPES: readonly NumericDType[] = [
  'bool',
  'int8',
  'int16',
  'int32',
  'int64',
  'uint8',
  'uint16',
  'uint32',
  'uint64',
  'float32',
  'float64',
  'complex64',
  'complex128',
];

function checkDeviceOptions(options: DeviceOptions, ...otherKeys: string[]): void {
  checkOptions(options, ['device', ...otherKeys]);
  const device: unknown = options.device ?? 'cpu';
  if (device !== 'cpu') fail(ValueError, `the only device is 'cpu', got ${String(device)}`);
}

/**
 * What the library supports, as the standard's `__array_namespace_info__` tells it.
 * @example nd.arrayNamespaceInfo().defaultDtypes().indexing // 'int32'
 */
export function arrayNamespaceInfo(): ArrayNamespaceInfo {
  return {
    capabilities: () => ({ 'boolean indexing': true, 'data-dependent shapes': true, 'max dimensions': 32 }),
    defaultDevice: () => 'cpu',
    devices: () => ['cpu'],
    defaultDtypes: (options = {}) =>
      calling('defaultDtypes', () => {
        checkDeviceOptions(options);
        return { 'real floating': 'float64', 'complex floating': 'complex128', integral: 'int64', indexing: 'int32' };
      }),
    dtypes: (options = {}) =>
      calling('dtypes', () => {
        checkDeviceOptions(options, 'kind');
        const chosen = STANDARD_DTYPES.filter((dtype) => isdtype(dtype, options.kind ?? dtype));
        return Object.fromEntries(chosen.map((dtype) => [dtype, dtype]));
      }),
  };
}
