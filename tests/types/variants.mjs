// From one call, makes the others that bear on the dtype of its result.
import { createRequire } from 'node:module';

const nd = createRequire(import.meta.url)('ndwasm');

const DTYPES =
  `bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float8_e4m3fn float8_e5m2 float16 bfloat16 float32
  float64 complex32 complex64 complex128 datetime64[s] timedelta64[s] U3`.split(/\s+/);

/** For two inputs. Most promote to a third dtype. */
const PAIRS = [
  ['uint8', 'int8'],
  ['int32', 'float32'],
  ['float32', 'uint8'],
  ['float16', 'float64'],
  ['float64', 'complex64'],
  ['complex64', 'bool'],
  ['datetime64[D]', 'timedelta64[h]'],
  ['datetime64[D]', 'datetime64[s]'],
  ['timedelta64[s]', 'float64'],
];
const SCALARS = ['2', '0.5', '2n', 'true', 'nd.float(2)', '{ re: 1, im: 1 }'];
const BESIDE_SCALARS = ['uint8', 'float32'];

/** Matches a variable, but no property, option or word in a string. */
const variable = (name) => new RegExp(`(?<![\\w']|[^.]\\.)${name}\\b(?![:'])`, 'g');

function withOption(code, option) {
  return /[{,] \w+(: [^{}]*)? }\)$/.test(code)
    ? `${code.slice(0, -3)}, ${option} })`
    : `${code.slice(0, -1)}, { ${option} })`;
}

/** Whether a call would refuse an unknown option, and has not chosen its dtype already. */
function takesOptions(code, withUnknownOption) {
  if (!code.endsWith(')') || /\b(out|dtype):/.test(code)) return false;
  try {
    withUnknownOption();
    return false;
  } catch {
    return true;
  }
}

/** `x.f(y)` for `nd.f(x, y)`, if there is such a method. */
function asMethod(code) {
  const [, name, first, rest = ''] = /^nd\.(\w+)\((\w+)(?:, (.*))?\)$/.exec(code) ?? [];
  return name in nd.Tensor.prototype ? [`${first}.${name}(${rest})`] : [];
}

const converted = (tensor, dtype) => (dtype === 'U3' ? nd.full(tensor.shape, 'abc') : tensor.astype(dtype));

/**
 * The variants of a call, as `{ code, makeInputs }`. The first `isPlain`: it is the call itself. The others may be invalid.
 * `values` has all that a call may use, by name.
 */
export function variantsOf(code, values, { forAllPairs, evaluate }) {
  const used = Object.keys(values).filter((name) => variable(name).test(code));
  const tensors = used
    .filter((name) => values[name] instanceof nd.Tensor)
    .sort((a, b) => code.search(variable(a)) - code.search(variable(b)));
  const [first, last] = [tensors[0], tensors.at(-1)];

  /** Its inputs are copies, made on demand, since a call may write to them and a cast may fail. */
  const variant = (text, dtypeOf = () => undefined) => ({
    code: text,
    makeInputs: () =>
      Object.fromEntries(
        used.map((name) => {
          const value = values[name];
          return [name, tensors.includes(name) ? converted(value, dtypeOf(name) ?? value.dtype) : value];
        }),
      ),
  });
  const withFirst = (text, dtype) => variant(text, (name) => (name === first ? dtype : undefined));

  const variants = [{ ...variant(code), isPlain: true }];
  if (takesOptions(code, () => evaluate(withOption(code, 'unknown: 1'), variants[0].makeInputs()))) {
    variants.push(variant(withOption(code, "dtype: 'f4'")));
    variants.push(variant(withOption(code, `out: nd.zerosLike(${code}, 'complex128')`)));
  }
  if (tensors.length === 0) return variants;

  // Indices and masks keep their dtypes, unless they are all that there is.
  const varied = tensors.filter((name) => values[name].dtype === values[first].dtype);
  for (const dtype of DTYPES) variants.push(variant(code, (name) => (varied.includes(name) ? dtype : undefined)));
  for (const method of asMethod(code)) variants.push(variant(method), withFirst(method, 'uint8'));
  if (tensors.length === 1) return variants;

  const other = tensors.findLast((name) => name !== last && values[name].dtype === values[last].dtype) ?? first;
  const pairs = forAllPairs ? DTYPES.flatMap((a) => DTYPES.map((b) => [a, b])) : PAIRS;
  for (const [a, b] of pairs) variants.push(variant(code, (name) => ({ [other]: a, [last]: b })[name]));
  for (const dtype of forAllPairs ? DTYPES : BESIDE_SCALARS) {
    for (const scalar of SCALARS) {
      const text = code.replace(`{ ${last} }`, `{ ${last}: ${last} }`).replace(variable(last), scalar);
      const hasScalarInList = new RegExp(`\\[[^\\]]*\\b${last}\\b`).test(code);
      variants.push({ ...variant(text, (name) => (name === other ? dtype : undefined)), hasScalarInList });
    }
  }
  return variants;
}
