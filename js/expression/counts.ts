// The library's indices and counts are int32, where NumPy's are int64. A text that computes with them gets int64, so
// that `np.bincount(a) ** 2` does not wrap.
import { Tensor } from '../core/tensor';
import { asarray, Sequence, type Value } from './values';

/** The functions whose int32 results are all indices or counts. */
const COUNTS =
  /^(nan)?arg|nonzero$|indices(from)?$|index$|^(lexsort|searchsorted|digitize|bincount|ix|[mo]grid)$|rank$/i;
/** Those whose tuples hold some, and at which places. */
const TUPLES: [RegExp, (place: number) => boolean][] = [
  [/^where$/, () => true],
  [/^histogram/, (place) => place === 0],
  [/^(unique|intersect1d|topk)/, (place) => place > 0],
];

const widened = (value: Value): Value =>
  value instanceof Tensor && value.dtype === 'int32' ? asarray(value, 'int64') : value;

/** What widens the indices and counts in a result of the function, or undefined if it gives none. */
export function countWidener(name: string): ((result: Value) => Value) | undefined {
  const isAll = COUNTS.test(name);
  const isCount = isAll ? () => true : TUPLES.find(([names]) => names.test(name))?.[1];
  if (isCount === undefined) return undefined;
  return (result) => {
    if (!(result instanceof Sequence)) return isAll ? widened(result) : result;
    const items = result.items.map((item, place) => (isCount(place) ? widened(item) : item));
    return new Sequence(items, result.isTuple, result.names);
  };
}
