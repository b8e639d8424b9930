const nd = require('ndwasm');
const { matchesNumpy, sample, grid } = require('../../oracle');

const NUMBERS = 'b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16'.split(' ');
const OTHERS = [...'?bBhHiIlLqQefdFDUS', 'U3', 'S3', 'M8[s]', 'm8[25ms]', 'm8', 'timedelta64[D]'];
const WORDS = 'int uint intp half single float double complex str bytes'.split(' ');
const WRONG = [
  '',
  '<',
  '<<f4',
  'f3',
  'i16',
  'b2',
  'c4',
  'f1',
  'f-4',
  'f4 ',
  'x',
  'U-1',
  'M8[',
  'M8[]x',
  'M8[parsec]',
  'M4',
];

matchesNumpy('zeros with a code for the dtype', [
  ...grid(['', '<', '=', '|'], [...NUMBERS, ...OTHERS]).map((parts) => [2, parts.join('')]),
  ...[...WORDS, '>u1', '>S2'].map((name) => [2, name]),
]);
matchesNumpy('zeros with a wrong code', grid([2], WRONG), { raises: true });

const a = sample('int16', [2, 3], { values: 'whole' });
matchesNumpy('sum with a code', [[a, { dtype: '<f4' }]]);
matchesNumpy('add with a code', [[a, a, { dtype: 'c8' }]]);
matchesNumpy('array with a code', [[[1, 2], 'u1']]);
matchesNumpy('arange with a code', [[3, { dtype: 'i' }]]);
matchesNumpy('resultType of codes', [['i1', '<u2', 'e']]);

test('the functions that are written in JavaScript take codes too', async () => {
  expect([nd.finfo('f4').dtype, nd.iinfo('<u2').dtype]).toEqual(['float32', 'uint16']);
  expect(nd.random.defaultRng(0).integers(0, 5, 2, { dtype: 'u1' }).dtype).toBe('uint8');
  expect(nd.random.defaultRng(0).random(2, { dtype: 'f' }).dtype).toBe('float32');
  expect(nd.fft.fftfreq(4, { dtype: 'f4' }).dtype).toBe('float32');
  expect((await nd.load(nd.serializeNpy([1]), { dtype: '<i2' })).dtype).toBe('int16');
});

const BYTES = Uint8Array.from({ length: 33 }, (_, i) => (i * 7) % 64);
matchesNumpy(
  'frombuffer swaps big-endian bytes',
  [
    ...grid([BYTES], ['>u1', '>i2', '>u4', '>f2', '>f8', '>c8', '>m8[s]', '>S4', '<i4'], [{ offset: 1 }]),
    [Uint8Array.of(0, 0, 0, 97), '>U1'],
  ],
  {
    python: 'lambda *args, **options: (lambda a: a.astype(a.dtype.newbyteorder("<")))(np.frombuffer(*args, **options))',
    widen: false,
  },
);

test('a tensor cannot be big-endian', () => {
  for (const attempt of [() => nd.zeros(1, '>f4'), () => nd.ones(1).astype('>U3'), () => nd.ones(1).view('>i8')]) {
    expect(attempt).toThrow(/big-endian/);
  }
});
