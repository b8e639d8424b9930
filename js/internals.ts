// What the entries in js/entries may use besides the public API. It is not public. In an entry's bundle, this file is
// replaced by a look-up in the loaded library (js/scripts/bundle.mjs), so the entry holds no copy of it.
export { isOptions } from './core/binding';
export { named, native } from './core/native';
export { DivisionByZero } from './expression/python-arithmetic';
export { binary, unary } from './ops/elementwise/ufunc';
export { correlateMirrored, labelRegions, resizeAxis, splineValues } from './ops/image/loops';
export { calling, callingBack, checkOptions, describe, fail } from './runtime/failure';
