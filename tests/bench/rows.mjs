// What the benchmark times. `op` names a function in each library's table; a library without it sits the row out.
// An input has a dtype, a shape, a range of values and perhaps a view to take of it.
const input = (dtype) => (shape, more) => ({ dtype, shape, range: [-2, 2], ...more });
const [f16, f32, f64, i32, u8] = ['float16', 'float32', 'float64', 'int32', 'uint8'].map(input);
const twice = (one) => [one, one];
const group = (title, rows) => rows.map(([name, op, inputs, more]) => ({ group: title, name, op, inputs, ...more }));
const disposal = (name, op, inputs) => [
  [`${name}, in scope`, `${op}InScope`, inputs],
  [`${name}, never disposed`, `${op}Undisposed`, inputs, { against: `${name}, in scope` }],
];

const MANY = 2_000_003;
const MATRIX = [1501, 1403];
const POSITIVE = { range: [0.01, 100] };
const BYTES = { range: [0, 255] };
const INTEGERS = { range: [-1000, 1000] };

export const HEADLINE = 'Against the fastest peer';

export const ROWS = [
  ...group(HEADLINE, [
    ['add, 16 float32', 'add', twice(f32([16]))],
    ['add, 40,000 float32', 'add', twice(f32([40_001]))],
    ['add, 4 million float32', 'add', twice(f32([4_000_001]))],
    ['multiply a matrix by a column, float32', 'multiply', [f32(MATRIX), f32([MATRIX[0], 1])]],
    ['exp, float32', 'exp', [f32([MANY])]],
    ['sin, float64', 'sin', [f64([MANY], { range: [-10, 10] })]],
    ['tanh, float32', 'tanh', [f32([MANY])]],
    ['log, float64', 'log', [f64([MANY], POSITIVE)]],
    ['sum, float32', 'sum', [f32([4_000_001], POSITIVE)]],
    ['sum over axis 0, float32', 'sumColumns', [f32(MATRIX)]],
    ['std, float64', 'std', [f64([MANY])]],
    ['argmax along rows, float32', 'argmaxRows', [f32(MATRIX)]],
    ['transposed copy, float32', 'transposedCopy', [f32(MATRIX)]],
    ['float16 to float32', 'toFloat32', [f16([4_000_001])]],
    ['matmul 1,000, float32', 'matmul', twice(f32([1000, 1000])), { flops: 2e9 }],
    ['matmul 600, float64', 'matmul', twice(f64([600, 600])), { flops: 2 * 600 ** 3 }],
    ['10,000 × 384 times a vector, float32', 'matmul', [f32([10_000, 384]), f32([384])]],
    ['sort, 1 million float32', 'sort', [f32([1_000_000])]],
    ['argsort, 500,000 float64', 'argsort', [f64([500_000])]],
    ['FFT, 200,000', 'fft', [f64([200_000])]],
    ['solve, 500', 'solve', [f64([500, 500]), f64([500])]],
    ['SVD, 200', 'svd', [f64([200, 200])]],
    ['load 200 MB', 'load', [f32([50_000_000], { file: true })]],
  ]),
  ...group('Text files', [
    ['loadtxt, 100 MB of 19-digit numbers', 'loadtxt', [f64([400_000, 10], { file: true, fmt: '%.18e' })]],
    ['loadtxt, 100 MB of 5-digit numbers', 'loadtxt', [f64([1_340_000, 10], { file: true, fmt: '%.4f' })]],
  ]),
  ...group('Awkward operands', [
    ['add, one transposed', 'add', [f32([1403, 1501], { view: 'transposed' }), f32(MATRIX)]],
    ['add, one reversed', 'add', [f32([MANY], { view: 'reversed' }), f32([MANY])]],
    ['add, one stepped', 'add', [f32([2 * MANY], { view: 'stepped' }), f32([MANY])]],
    ['add, int32 and float64', 'add', [i32([MANY], INTEGERS), f64([MANY])]],
    ['add, N × 3 and a row', 'add', [f32([700_001, 3]), f32([3])]],
    ['sum along rows, N × 3', 'sumRows', [f32([700_001, 3])]],
    ['sum over axis 0, N × 3', 'sumColumns', [f32([700_001, 3], POSITIVE)]],
    ['add, uint8', 'add', twice(u8([4_000_001], { range: [0, 127] }))],
    ['multiply, int32', 'multiply', twice(i32([MANY], INTEGERS))],
    ['sum, uint8', 'sum', [u8([4_000_001], BYTES)]],
    ['sum, int32', 'sum', [i32([MANY], INTEGERS)]],
    ['add, float16', 'add', twice(f16([MANY]))],
    ['matmul, 50,000 of 3 × 3', 'matmul', twice(f64([50_000, 3, 3]))],
    ['matmul, 20,000 of 4 × 4', 'matmul', twice(f32([20_000, 4, 4]))],
    ['matmul, 5,000 of 8 × 8', 'matmul', twice(f32([5000, 8, 8]))],
  ]),
  // Each row with `against` is compared with that row of ours, per element of its first input.
  ...group('Against ourselves', [
    ...disposal('3 steps on 16', 'steps', twice(f64([16]))),
    ...disposal('3 steps on 10,000', 'steps', twice(f64([1e4]))),
    ...disposal('3 steps on 1 million', 'steps', twice(f64([1e6]))),
    ...disposal('1 addition on 1 million float32', 'addition', twice(f32([1e6]))),
    ...disposal('10 updates of 1 million', 'updates', twice(f64([1e6]))),
    ...disposal('3 steps on 1 million, written back', 'writtenBack', twice(f64([1e6]))),
    ...disposal('1 thin product of 1 million', 'product', [f64([250_000, 4]), f64([4, 4])]),
    ...disposal('1 million from a typed array', 'copyIn', [f64([1e6])]),
    ...disposal('1 million from a typed array, then 3 steps', 'copyInAndSteps', twice(f64([1e6]))),
    ['5 operations on 10 million', 'chain', twice(f32([1e7]))],
    ['5 operations on 10 million, fused', 'fusedChain', twice(f32([1e7])), { against: '5 operations on 10 million' }],
    [
      '5 operations on 10 million, expression',
      'expression',
      twice(f32([1e7])),
      { against: '5 operations on 10 million' },
    ],
    ['5 operations on 16', 'plainChain', twice(f32([16]))],
    ['5 operations on 16, expression', 'expression', twice(f32([16])), { against: '5 operations on 16' }],
    ['sort, 10 million float32', 'sort', [f32([1e7])], { against: 'sort, 1 million float32' }],
    ['argsort, 5 million float64', 'argsort', [f64([5e6])], { against: 'argsort, 500,000 float64' }],
    ['load 1.9 GB', 'load', [f32([475_000_000], { file: true })], { against: 'load 200 MB', nodeOnly: true }],
  ]).map((row) => ({ ...row, oursOnly: true })),
];
