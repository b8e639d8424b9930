// The names of the numeric dtypes, in groups.
const SIGNED = ['int8', 'int16', 'int32', 'int64'];
const UNSIGNED = ['uint8', 'uint16', 'uint32', 'uint64'];
const INTEGERS = [...SIGNED, ...UNSIGNED];
const NARROW_FLOATS = ['float8_e4m3fn', 'float8_e5m2', 'float16', 'bfloat16'];
const FLOATS = [...NARROW_FLOATS, 'float32', 'float64'];
const COMPLEX = ['complex32', 'complex64', 'complex128'];
const REAL = ['bool', ...INTEGERS, ...FLOATS];
const NUMERIC = [...REAL, ...COMPLEX];

/** Those that NumPy has without ml_dtypes. */
const STANDARD = NUMERIC.filter((dtype) => !/^(float8|bfloat16|complex32)/.test(dtype));

/** One or two of each kind, for cases that are costly or that depend little on the dtype. */
const TYPICAL = ['bool', 'uint8', 'int32', 'float16', 'float32', 'float64', 'complex128'];

module.exports = { SIGNED, UNSIGNED, INTEGERS, NARROW_FLOATS, FLOATS, COMPLEX, REAL, NUMERIC, STANDARD, TYPICAL };
