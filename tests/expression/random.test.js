// Seeded random texts. They have few brackets, so the two parsers must agree on precedence too.
const fc = require('fast-check');
const { floats, matchesNumpy, sample } = require('../oracle');
const { AS_IN_PYTHON } = require('./support');

const oneOf = (words) => fc.constantFrom(...words.split(' '));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));

/** Only operations that are rounded exactly, so that any difference in the last bit is a fault. */
function texts({ leaves, signs, unary, functions, methods }) {
  return fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3, depthIdentifier: 'text' },
      { arbitrary: oneOf(leaves), weight: 5 },
      joined('(', tie('text'), ')'),
      joined(oneOf(functions), '(', tie('text'), ')'),
      joined(oneOf('np.maximum np.minimum np.add'), '(', tie('text'), ', ', tie('text'), ')'),
      joined('np.where(', tie('text'), ' > 1, ', tie('text'), ', ', tie('text'), ')'),
      joined('(a + ', tie('text'), ')', oneOf(methods)),
    ),
    factor: fc.oneof(
      { arbitrary: tie('atom'), weight: 6 },
      joined(oneOf(unary), tie('atom'), fc.constantFrom('', '', ' ** 2')),
    ),
    text: joined(
      tie('factor'),
      fc.array(joined(' ', oneOf(signs), ' ', tie('factor')), { maxLength: 3 }).map((rest) => rest.join('')),
    ),
  })).text;
}

const SHAPING = '[::-1] [0] [...,:1] [None] .max(0) .min(axis=-1,keepdims=True) .clip(1,5)';

const KINDS = {
  'of integers': {
    dtypes: 'bool int8 uint8 int16 uint16 int32 uint32 int64',
    leaves: 'a b c a b c 0 1 2 3 7 n True',
    signs: '+ - * // % & | ^ + - * >>',
    unary: '- + ~',
    functions: 'abs np.square np.sign np.int16',
    methods: `${SHAPING} .sum(0) .cumsum(-1) .astype(int)`,
  },
  'of integers and floats': {
    dtypes: 'bool uint8 int16 int64 uint64 float16 float32 float64',
    leaves: 'a b c a b c 1 2 3 2.0 0.25 1e2 x n',
    signs: '+ - * / // % + - *',
    unary: '- +',
    functions: 'abs np.sqrt np.floor np.float32',
    methods: `${SHAPING} .astype(float)`,
  },
};

for (const [title, kind] of Object.entries(KINDS)) {
  const operand = (shape) => oneOf(kind.dtypes).map((dtype) => sample(dtype, shape, { values: 'whole' }));
  const text = texts(kind);
  const statement = fc.oneof({ arbitrary: text, weight: 4 }, joined(text, oneOf('< <= > >= == !='), text));
  const variables = fc.record({ a: operand([3, 4]), b: operand([4]), c: operand([3, 1]) });
  const cases = fc
    .sample(fc.tuple(statement, variables), { seed: 1, numRuns: 400 })
    .map(([formula, tensors]) => [formula, { ...tensors, x: floats(3), n: 5n }]);
  // NumPy's `maximum` of 0 and -0 may be either.
  matchesNumpy(`evaluate, random formulas ${title}`, cases, { ...AS_IN_PYTHON, ignore: 'zeroSign' });
}
