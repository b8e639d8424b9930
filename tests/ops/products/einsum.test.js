const fc = require('fast-check');
const nd = require('ndwasm');
const { matchesNumpy, expectMatch, sample, LAYOUTS, NUMERIC, TYPICAL } = require('../../oracle');
const { holds } = require('../../support/properties');
const { operands } = require('../linalg/operands');

const WHOLE = { values: 'whole' };
const EXACT = { ignore: 'zeroSign' };

/** Rows of subscripts, shapes and perhaps options. */
const sums = (dtypes, rows, options = WHOLE) =>
  rows.flatMap(([subscripts, ...row]) => operands(dtypes, [row], options).map((args) => [subscripts, ...args]));

const COMMON = [
  ['ij,jk->ik', '4x3 3x5'],
  ['ij->', '3x4'],
  ['ii->i', '4x4'],
  ['bij,bjk,bk->bi', '2x3x4 2x4x5 2x5'],
  ['ij,ij->i', '4x20 4x20'],
];
const FORMS = [
  ['', '()'],
  [',', '() ()'],
  ['ji', '3x4'],
  ['ii', '4x4'],
  ['iji->j', '3x2x3'],
  ['iij,jj->ij', '3x3x2 2x2'],
  ['i,i', '5 5'],
  ['i,j', '3 4'],
  ['i,->i', '3 ()'],
  ['bA,aB', '2x3 4x5'],
  [' i j , j k -> k i ', '2x3 3x4'],
  ['ij,jk->', '2x3 3x4'],
  ['ij,ij,ij->j', '3x4 3x4 3x4'],
  ['ij,kl,jk,li', '2x3 4x5 3x4 5x2'],
  ['...', '2x3'],
  ['...ij,...jk', '2x1x3x4 5x4x2'],
  ['i...->...', '3x4x2'],
  ['i...j->j...i', '2x3x4x5'],
  ['...ii->...i', '2x3x3'],
  ['a...b,b...', '2x5x3 3x4x1'],
  ['...i,...i->...', '3 3'],
  ['ij->...ij', '2x3'],
  ['ij,ij->ij', '1x3 4x1'],
  ['ij,jk', '2x1 3x4'],
  ['ij,jk', '2x0 0x3'],
  ['ij,j->j', '0x3 3'],
  ['i,i', '0 1'],
  ['ii', '1x1'],
];

matchesNumpy('einsum of every dtype', sums(NUMERIC, COMMON, {}), { ulps: 16, scale: 'magnitudes' });
matchesNumpy('einsum in every form', sums(TYPICAL, FORMS), EXACT);
matchesNumpy(
  'einsum of views',
  LAYOUTS.flatMap((layout) => sums(['int32', 'complex64'], COMMON, { ...WHOLE, layout })),
  EXACT,
);
matchesNumpy('einsum across threads', sums(['float32'], [['bhqd,bhkd->bhqk', '2x3x70x32 2x3x90x32']]), EXACT);
matchesNumpy(
  'einsum with options',
  sums(
    ['int8', 'float32'],
    [
      ['ij,j', '3x4 4', { dtype: 'float64' }],
      ['ij,j', '3x4 4', { dtype: 'int16' }],
      ['ij,j', '3x4 4', { dtype: 'int16', casting: 'unsafe' }],
      ['ij,j', '3x4 4', { out: sample('float64', [3]) }],
      ['ij,j', '3x4 4', { out: sample('float64', [4]) }],
      ['ij,jk,k', '3x4 4x2 2', { optimize: 'greedy' }],
    ],
  ),
  EXACT,
);
matchesNumpy(
  'einsum of bad subscripts',
  sums(
    ['float32'],
    [
      ['ij', '3'],
      ['i', '3x4'],
      ['i,j', '3'],
      ['i', '3 3'],
      ['i1', '3x4'],
      ['i..', '3x4'],
      ['...i...', '3x4'],
      ['i->j', '3'],
      ['i->ii', '3'],
      ['i-i', '3'],
      ['i->i->i', '3'],
      ['...i->i', '3x4'],
      ['ii', '3x4'],
      ['ii', '3x1'],
      ['i,i', '3 4'],
      ['...,...', '3 4'],
      [Array(64).fill('i').join(), Array(64).fill('2').join(' ')],
    ],
  ),
  { raises: true },
);

test('einsum agrees with NumPy on random subscripts', () => {
  const LENGTHS = { a: 2, b: 3, c: 1, d: 4, E: 5 };
  const letters = fc.array(fc.constantFrom(...Object.keys(LENGTHS)), { maxLength: 4 });
  const agrees = (inputs, wanted) => {
    const output = [...new Set(wanted)].filter((letter) => inputs.flat().includes(letter));
    const subscripts = `${inputs.map((input) => input.join('')).join()}->${output.join('')}`;
    const args = inputs.map((input) =>
      sample(
        'int32',
        input.map((letter) => LENGTHS[letter]),
        WHOLE,
      ),
    );
    expectMatch(nd.einsum, 'np.einsum', [subscripts, ...args]);
  };
  holds(fc.array(letters, { minLength: 1, maxLength: 5 }), letters, agrees);
});

test('einsum orders its contractions', () => {
  // Taken from the left, the first two would make a matrix of 80 GB.
  const long = nd.ones([100000]);
  expect(nd.einsum('i,j,i,j', long, long, long, long).item()).toBe(1e10);
  const [tall, wide] = [nd.ones([100000, 2]), nd.ones([2, 100000])];
  expect(nd.einsum('ij,jk,kl->il', tall, wide, tall).get(0).tolist()).toEqual([200000, 200000]);
});

test('einsum gives a writable view where it only rearranges', () => {
  const square = nd.zeros([2, 2]);
  nd.einsum('ii->i', square).set(':', 7);
  expect(square.ravel().tolist()).toEqual([7, 0, 0, 7]);
});

test('einsum refuses text outside ASCII in its subscripts', () => {
  expect(() => nd.einsum('é', [1])).toThrow(/einsum: subscripts must be letters/);
  expect(() => nd.einsum('i->é', [1])).toThrow(nd.ValueError);
});
