import * as nd from 'ndwasm';
import { blocksOf, positionAt, sizeOf, WORK_LIMIT } from './blocks';
import { countTrue, describeDType, isInexact, isNumeric, kindOf, leafFields, numberOf, textOf } from './dtypes';
import { realValues } from './statistics';
import { formatCount, formatNumber, formatShape, plural } from './text';

export interface Tolerance {
  rtol: number;
  atol: number;
  equalNan: boolean;
}

interface Mismatch {
  offset: number;
  /** NaN where the values have no distance. It counts as the largest. */
  error: number;
  values: [string, string];
}

const LISTED_BYTES = 2 ** 23;

const isNan = (values: nd.Tensor): nd.Tensor => nd.notEqual(values, values);

/** `|a - b|` as float64. */
function distances(a: nd.Tensor, b: nd.Tensor): nd.Tensor {
  if (isInexact(a.dtype) || isInexact(b.dtype)) {
    const wide = kindOf(a.dtype) === 'complex' || kindOf(b.dtype) === 'complex' ? 'complex128' : 'float64';
    return nd.abs(nd.subtract(a.astype(wide), b.astype(wide)));
  }
  // float64 loses small gaps between large integers, and int64 wraps on huge gaps. Each is used where it is right.
  const rounded = distances(a.astype('float64'), b);
  const wrapped = nd.abs(nd.subtract(a.astype('int64'), b.astype('int64'))).astype('float64');
  return nd.where(nd.less(rounded, 2 ** 53), wrapped, rounded);
}

function numbersDiffer(a: nd.Tensor, b: nd.Tensor, tolerance?: Tolerance): nd.Tensor {
  let agree = nd.equal(a, b);
  if (tolerance?.equalNan ?? true) agree = nd.logicalOr(agree, nd.logicalAnd(isNan(a), isNan(b)));
  if (!tolerance) return nd.logicalNot(agree);
  const magnitudes = nd.abs(realValues(b).astype('float64'));
  const isNear = nd.lessEqual(distances(a, b), nd.add(nd.multiply(magnitudes, tolerance.rtol), tolerance.atol));
  return nd.logicalNot(nd.logicalOr(agree, nd.logicalAnd(isNear, nd.isfinite(b))));
}

/** As JavaScript values, NaT equals itself, and a byte string the text that it spells. */
function valuesDiffer(a: nd.Tensor, b: nd.Tensor): nd.Tensor {
  const flags = new Uint8Array(a.size);
  let next = 0;
  // A field's subarrays can be too many for one `tolist`.
  for (const index of blocksOf(a.shape, Math.ceil(LISTED_BYTES / Math.max(a.itemsize, b.itemsize, 8)))) {
    const [left, right] = [a, b].map((values) => values.get(...index).tolist() as unknown[]);
    left.forEach((value, i) => (flags[next++] = Number(value !== right[i])));
  }
  return nd.array(flags, 'bool');
}

/** Which elements differ, for two tensors of one shape and of dtypes that `areComparable`. */
function differing(a: nd.Tensor, b: nd.Tensor, tolerance?: Tolerance): nd.Tensor {
  if (isNumeric(a.dtype) && isNumeric(b.dtype)) return numbersDiffer(a, b, tolerance);
  if (a.dtype !== 'record') return valuesDiffer(nd.ravel(a), nd.ravel(b)).reshape(a.shape);
  const others = leafFields(b);
  return leafFields(a).reduce<nd.Tensor>(
    (mask, [, field], i) => {
      const subarrayAxes = [...field.shape.keys()].slice(a.ndim);
      return nd.logicalOr(mask, nd.any(differing(field, others[i][1], tolerance), { axis: subarrayAxes }));
    },
    nd.zeros(a.shape, 'bool'),
  );
}

/** Whether the values of one can be set against those of the other. */
export function areComparable(a: nd.Tensor, b: nd.Tensor): boolean {
  const family = (tensor: nd.Tensor): string =>
    isNumeric(tensor.dtype) ? 'number' : describeDType(tensor).replace(/^[SU]\d+$/, 'text');
  return family(a) === family(b);
}

/** Compares two arrays of one shape, whose parts arrive in C order. With no tolerance it is exact, and NaNs agree. */
export class Comparison {
  #differences = 0;
  #seen = 0;
  #worst?: Mismatch;

  constructor(
    readonly shape: readonly number[],
    readonly tolerance?: Tolerance,
  ) {}

  add(a: nd.Tensor, b: nd.Tensor): this {
    for (const index of blocksOf(a.shape, WORK_LIMIT)) {
      nd.scope(() => this.#addBlock(nd.ravel(a.get(...index)), nd.ravel(b.get(...index))));
    }
    return this;
  }

  /** Lines that say how the arrays differ, or none. `names` are what to call the two. */
  report(names: readonly [string, string]): string[] {
    if (!this.#worst) return [];
    const { offset, error, values } = this.#worst;
    const size = sizeOf(this.shape);
    const share = formatNumber((100 * this.#differences) / size, 3);
    const verb = this.#differences === 1 ? 'differs' : 'differ';
    const place = formatShape(positionAt(offset, this.shape));
    const what = Number.isNaN(error) ? 'First mismatch' : `Largest error: ${formatNumber(error)}`;
    return [
      `${formatCount(this.#differences)} of ${plural(size, 'element')} ${verb} (${share}%)`,
      `${what} at ${place}, ${names[0]} ${values[0]}, ${names[1]} ${values[1]}`,
    ];
  }

  #addBlock(a: nd.Tensor, b: nd.Tensor): void {
    const start = this.#seen;
    this.#seen += a.size;
    const mask = differing(a, b, this.tolerance);
    const count = countTrue(mask);
    this.#differences += count;
    if (count === 0 || Number.isNaN(this.#worst?.error)) return;
    const errors = nd.where(mask, isNumeric(a.dtype) && isNumeric(b.dtype) ? distances(a, b) : NaN, -1);
    const place = numberOf(nd.argmax(errors));
    const error = numberOf(errors.get(place));
    if (this.#worst && error <= this.#worst.error) return;
    this.#worst = { offset: start + place, error, values: [textOf(a.get(place)), textOf(b.get(place))] };
  }
}

/** A line that says how a property of two arrays differs, or none. */
export function contrast(what: string, names: readonly [string, string], [left, right]: readonly string[]): string[] {
  return left === right ? [] : [`The ${what} differ: ${names[0]} ${left}, ${names[1]} ${right}`];
}
