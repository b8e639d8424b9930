// Reduces a result to a few numbers for each of its arrays, as measure.py does, and compares them with NumPy's.
import * as nd from '../../../dist/index.mjs';

const TOLERANCES = { float16: 1e-5, float32: 1e-6, float64: 1e-9 };

const isTensor = (value) => value instanceof nd.Tensor;

function summaryOfArray(tensor) {
  const values = nd.scope(() =>
    tensor.astype(tensor.dtype.startsWith('complex') ? 'complex128' : 'float64').toTypedArray(),
  );
  let [sum, magnitude, nonFinite] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    // The weights make the order count.
    const weight = 1 + (i % 1009) / 1009;
    if (Number.isFinite(values[i])) {
      sum += weight * values[i];
      magnitude += weight * Math.abs(values[i]);
    } else nonFinite += i + 1;
  }
  return { shape: tensor.shape, sum, magnitude, nonFinite };
}

function summaryOf(result) {
  if (typeof result === 'string') return [{ text: result }];
  if (isTensor(result)) return [{ ...summaryOfArray(result), dtype: result.dtype }];
  const parts = typeof result === 'object' && !ArrayBuffer.isView(result) ? Object.values(result) : [];
  return parts.some(isTensor) ? parts.flatMap(summaryOf) : [summaryOfArray(nd.array(result))];
}

/** Indices and counts are int32 here and int64 in NumPy. */
const widened = (dtype) => dtype.replace('int32', 'int64');

function agrees(actual, expected, tolerance) {
  if ('text' in expected) return actual.text === expected.text;
  const allowed = (tolerance ?? TOLERANCES[expected.dtype] ?? TOLERANCES.float64) * expected.magnitude;
  return (
    String(actual.shape) === String(expected.shape) &&
    (!actual.dtype || widened(actual.dtype) === widened(expected.dtype)) &&
    actual.nonFinite === expected.nonFinite &&
    ['sum', 'magnitude'].every((key) => Math.abs(actual[key] - expected[key]) <= allowed)
  );
}

/** Says how a result differs from NumPy's summary, or gives undefined if they agree. */
export function differenceFrom(expected, result, tolerance) {
  const actual = summaryOf(result);
  if (actual.length !== expected.length) return `${actual.length} arrays, where NumPy has ${expected.length}`;
  const i = actual.findIndex((part, i) => !agrees(part, expected[i], tolerance));
  return i < 0 ? undefined : `${JSON.stringify(actual[i])}, where NumPy has ${JSON.stringify(expected[i])}`;
}
