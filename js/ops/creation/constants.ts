// NumPy's constants beyond those of the Array API. A dtype is its name, so `nd.float32` is `'float32'`.

/** The Euler-Mascheroni constant. */
export const eulerGamma: number = 0.5772156649015329;
/** Whether tensors are little-endian, which they are on every host. */
export const littleEndian: boolean = true;

export const bool = 'bool';
export const int8 = 'int8';
export const int16 = 'int16';
export const int32 = 'int32';
export const int64 = 'int64';
export const uint8 = 'uint8';
export const uint16 = 'uint16';
export const uint32 = 'uint32';
export const uint64 = 'uint64';
export const float16 = 'float16';
export const float32 = 'float32';
export const float64 = 'float64';
export const complex64 = 'complex64';
export const complex128 = 'complex128';

// The abstract types, for `issubdtype`.
export const generic = 'generic';
export const number = 'number';
export const integer = 'integer';
export const signedinteger = 'signedinteger';
export const unsignedinteger = 'unsignedinteger';
export const inexact = 'inexact';
export const floating = 'floating';
export const complexfloating = 'complexfloating';
export const flexible = 'flexible';
export const character = 'character';
