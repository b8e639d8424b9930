const nd = require('ndwasm');
const { matchesNumpy, sample, samples, grid, ...oracle } = require('../../oracle');
const { mask, positions, writable } = require('../layout-inputs');

const { DEGENERATE_SHAPES, LARGE_SHAPE, LAYOUTS, NUMERIC, STANDARD, TYPICAL } = oracle;

const EXACT =
  `add subtract multiply divide floorDivide remainder fmod maximum minimum fmax fmin copysign heaviside gcd lcm
  equal notEqual less lessEqual greater greaterEqual logicalAnd logicalOr logicalXor
  bitwiseAnd bitwiseOr bitwiseXor leftShift rightShift`.split(/\s+/);
const ROUNDED = ['power', 'floatPower', 'hypot', 'arctan2', 'logaddexp', 'logaddexp2'];

const inPython = (name) => `np.${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
const method = (name, which) => ({ js: nd[name][which], python: `${inPython(name)}.${which}` });
const at = (name) => ({
  js: nd[name].at,
  python: `lambda a, *rest: ${inPython(name)}.at(a, as_index(rest[:-1]), rest[-1])`,
  inPlace: true,
});
// Along a contiguous axis, NumPy's AVX-512 loops for power and arctan2 lose the running result.
const reduceByRows = (name) =>
  `lambda a, axis=0: ${inPython(name)}.reduce(*((a.T.copy(), 0) if axis == 1 else (a, axis)))`;
const along = (...axes) => axes.map((axis) => ({ axis }));

for (const name of [...EXACT, ...ROUNDED]) {
  const isExact = EXACT.includes(name);
  const values = isExact ? 'whole' : [1, 2];
  const options = isExact ? { ignore: 'zeroSign', complexUlps: 16 } : { ulps: 64 };
  const dtypes = ['uint32', 'float32', 'float64', ...(isExact ? ['bool', 'int8', 'complex128'] : ['float16'])];
  const some = (...shapes) => samples({ dtypes, values, shapes });
  const inputs = [...grid(some([3, 4]), along(0, 1)), ...some([1], [0], [2, 0])];
  matchesNumpy(`${name} reduce`, [...inputs, ...grid(some([2, 2]), along(null))], {
    js: nd[name].reduce,
    python: reduceByRows(name),
    ...options,
  });
  matchesNumpy(`${name} accumulate`, inputs, { ...method(name, 'accumulate'), ...options });
  matchesNumpy(
    `${name} outer`,
    some([2, 3]).flatMap((a) => [
      [a, a],
      [a, 2],
    ]),
    { ...method(name, 'outer'), ...options },
  );
  const updates = dtypes.map((dtype) => [
    sample(dtype, [5], { values }),
    positions([6], -5, 4),
    sample(dtype, [6], { values }),
  ]);
  matchesNumpy(`${name} at`, updates, { ...at(name), ...options });
}

for (const name of ['add', 'maximum', 'fmin', 'subtract']) {
  matchesNumpy(
    `${name} accumulate of every dtype and layout`,
    [
      ...grid(samples({ shapes: [[3, 2, 19]] }), along(0, 1, -1)),
      ...grid(samples({ dtypes: ['int16', 'float32'], shapes: [[13, 2, 5]], layouts: LAYOUTS }), along(0, 1, 2)),
      ...grid(samples({ dtypes: ['float64'], shapes: [LARGE_SHAPE, [3, 47001]] }), along(0, 1)),
      ...grid(samples({ dtypes: ['float32'], shapes: [[7, 9]], values: 'special' }), along(0, 1, 2)),
      ...samples({ dtypes: ['int32'], shapes: DEGENERATE_SHAPES }),
    ],
    { ...method(name, 'accumulate'), ignore: 'zeroSign' },
  );
}

const whole = (dtypes, shape = [3, 4]) => samples({ dtypes, shapes: [shape], values: 'whole' });
matchesNumpy(
  'add accumulate with dtype and out',
  grid(whole(['int8', 'float32']), [
    { dtype: 'int8' },
    { dtype: 'float64' },
    ...whole(['float64', 'int64']).map((out) => ({ out })),
  ]),
  method('add', 'accumulate'),
);
for (const name of ['add', 'subtract', 'gcd', 'fmax']) {
  const keywords = [
    ...along(null, [0, 2], [1], [], -1, 3),
    { axis: 1, keepdims: true },
    { initial: 6 },
    { dtype: 'int64' },
  ];
  matchesNumpy(
    `${name} reduce with keywords`,
    [
      ...grid(samples({ dtypes: ['int32'], shapes: [[3, 2, 4]], layouts: LAYOUTS, values: 'whole' }), keywords),
      ...grid(whole(['int32'], [0, 2]), [{ initial: 6 }]),
      ...whole(TYPICAL, []),
      [sample('int64', [3, 4]), { out: sample('int64', [4]) }],
    ],
    method(name, 'reduce'),
  );
}
matchesNumpy(
  'fmax reduce skips NaN',
  grid(samples({ dtypes: oracle.FLOATS, shapes: [[45, 19]], values: 'special' }), along(0, 1, null)),
  {
    ...method('fmax', 'reduce'),
    ignore: 'zeroSign',
  },
);

const negativeExponents = [sample('int32', [9], { values: [-3, -1] })];
matchesNumpy('power accumulate of negative integers', negativeExponents, {
  ...method('power', 'accumulate'),
  raises: true,
});
matchesNumpy('ldexp outer', [[sample('float32', [3]), positions([4], -9, 9)]], method('ldexp', 'outer'));

const INDICES = [
  [positions([9], -4, 3)],
  [positions([9], 0, 3), positions([9], 0, 4)],
  [positions([2, 1], 0, 3), positions([9], 0, 4, 'int64')],
  [':', positions([9], 0, 4)],
  ['::-2', 1],
  [mask([4, 5])],
  [1, 2],
  ['...'],
  [positions([0], 0, 1)],
  [positions([9], 4, 9)],
];
matchesNumpy(
  'add at any index',
  [
    ...grid(writable([4, 5]), INDICES, [3, sample('int32', [9])]).map(([a, index, value]) => [a, ...index, value]),
    ...grid(whole(NUMERIC, [4]), [positions([9], 0, 3)], [1, 300, 0.5, -1]).filter(
      ([a], i) => i % 4 === 0 || !/uint64|float8/.test(a),
    ),
    ...grid(
      whole(
        STANDARD.filter((dtype) => dtype !== 'float16'),
        [4],
      ),
      [positions([9], 0, 3)],
      whole(['int8', 'float64'], [9]),
    ),
    [sample('float32', [4]), positions([99], 0, 3), 0.1],
  ],
  at('add'),
);

test('at reads its values before it writes, and changes nothing when it fails', () => {
  const a = nd.array([1, 2, 3], 'int32');
  nd.add.at(a, [1, 2, 0], a);
  expect(a.tolist()).toEqual([4, 3, 5]);
  expect(() => nd.add.at(a, [0, 3], 1)).toThrow(/^add\.at: index 3 is out of bounds/);
  expect(() => nd.power.at(a, [0, 1], Int32Array.of(2, -1))).toThrow(nd.ValueError);
  expect(() => nd.add.at(nd.broadcastTo(a, [2, 3]), 0, 1)).toThrow(nd.ValueError);
  expect(() => nd.add.at([1, 2], 0, 1)).toThrow(TypeError);
  expect(a.tolist()).toEqual([4, 3, 5]);
});
