const nd = require('ndwasm');
const { matchesNumpy, sample, samples, py, floats, grid, ...oracle } = require('../../oracle');
const { along, rng, nonnumeric, withHoles } = require('../value-inputs');

const { NUMERIC, REAL, TYPICAL, LAYOUTS, WRITABLE_LAYOUTS, LENGTHS, DEGENERATE_SHAPES } = oracle;
const DIRECTIONS = [{}, { descending: true }];

// Ours is always stable, and NumPy's only on request.
const stably = (name) =>
  `lambda *a, **k: np.${name}(*a, **({} if {"kind", "stable"} & k.keys() else {"stable": True}), **k)`;
const SORTS = { sort: { python: stably('sort') }, argsort: { python: stably('argsort'), indices: true } };

const N = 70001;
const PATTERNS = [
  `${rng(0)}.standard_normal(${N})`,
  `np.arange(${N}, 0, -1) * 3`,
  `np.append(np.arange(${N}), -1)`,
  `np.where(np.arange(${N}) % 9973 == 5, ${rng(0)}.standard_normal(${N}), 1)`,
  `np.append(${rng(0)}.random(2 * ${N}) + 1000, [-2e9, 2e9])`,
  `1.001 ** (np.arange(${N}) % 20011)`,
];
const patterns = (dtypes) => grid(PATTERNS, dtypes).map(([source, dtype]) => py(`(${source}).astype("${dtype}")`));
/** They differ only in bits that do not fit beside a position. */
const closeKeys = py(`np.append(${rng(0)}.integers(0, 2**19, 2 * ${N}), [-2**63, 2**63 - 1])`);
const records = py(
  `np.array([(i % 3, "ab"[i % 2], [i % 5 - 2.5, -i]) for i in range(90)], [("n", "i2"), ("s", "U1"), ("v", "f8", 2)])`,
);
const people = py(`np.array([(i % 4, i * 7 % 5, -i) for i in range(60)], [("a", "u1"), ("b", "f4"), ("c", "i8")])`);

for (const [name, options] of Object.entries(SORTS)) {
  const row = (title, cases, more) => matchesNumpy(`${name} ${title}`, cases, { ...options, ...more });
  row('of every dtype', grid(samples({ shapes: [...LENGTHS, [33], ...DEGENERATE_SHAPES] }), DIRECTIONS));
  row('of views', grid(samples({ dtypes: TYPICAL, shapes: [[3, 4, 19]], layouts: LAYOUTS }), along(0, 1, -1, null)));
  for (const values of ['special', 'whole', 'wide'])
    row(`of ${values} values`, grid(samples({ values, shapes: [[30], [2, 700]] }), DIRECTIONS));
  row('of long rows', [
    ...patterns(['float32', 'float64', 'int32']),
    closeKeys,
    ...samples({ dtypes: ['bool', 'uint8', 'float16', 'uint64', 'complex64'], shapes: [[N]] }),
    ...grid(samples({ dtypes: ['float32', 'float64'], shapes: [[N]], values: 'special' }), DIRECTIONS),
  ]);
  row(
    'of many short rows',
    samples({ dtypes: ['int8', 'float16', 'float64'], values: 'special', shapes: [[1500, 3]] }),
  );
  row('of many rows', grid(samples({ dtypes: ['float32', 'int64'], shapes: [oracle.LARGE_SHAPE] }), along(0, 1)));
  row('of strings and times', [
    ...grid(nonnumeric([4, 50], { layout: 'stepped' }), [...DIRECTIONS, { axis: 0 }]),
    ...nonnumeric([N]),
  ]);
  row('of records', [people, ...grid([people], [{ order: 'b' }, { order: ['b', 'a'] }])]);
  const vector = sample('int16', [40], { values: 'whole' });
  row('with kind, and the axis by position', [
    [vector, { kind: 'stable' }],
    [vector, { kind: 'mergesort' }],
    [vector, { stable: true }],
    [sample('int16', [4, 3]), 0],
  ]);
  const bad = [{ axis: 1 }, { kind: 'x' }, { kind: 'stable', stable: true }, { order: 'a' }, { reverse: true }];
  row('of bad input', [...grid([vector], bad), ...grid([people], [{ order: 'z' }, { order: ['a', 'a'] }])], {
    raises: true,
  });
}

matchesNumpy('argsort of records with a subarray', [records], {
  python: 'lambda a: np.lexsort([a["v"][:, 1], a["v"][:, 0], a["s"], a["n"]])',
  indices: true,
});

const writable = samples({ dtypes: TYPICAL, shapes: [[5, 19]], layouts: WRITABLE_LAYOUTS });
matchesNumpy('sort as a method works in place', grid(writable, [{}, { axis: 0, descending: true }]), {
  js: (a, options) => a.sort(options),
  python: 'lambda a, **k: a.sort(stable=True, **k)',
  inPlace: true,
});

test('sorting in place needs a writable tensor and an axis', () => {
  const repeated = nd.broadcastTo([2, 1], [2, 2]);
  expect(() => repeated.sort()).toThrow(/^sort: .*read-only/);
  expect(() => repeated.partition(0)).toThrow(/^partition: .*read-only/);
  expect(() => nd.zeros([2, 2]).sort({ axis: null })).toThrow(TypeError);
});

/** Sorts between the places in `kth`, which gives a full sort only if the tensor was partitioned there. */
function sortedPieces(partitioned, kth, axis) {
  const rows = nd.copy(axis === 0 ? partitioned.T : partitioned);
  const length = rows.shape.at(-1);
  const places = [kth].flat().map((k) => (k + length) % length);
  let start = 0;
  for (const end of [...places.sort((a, b) => a - b), length]) {
    rows.get('...', `${start}:${end}`).sort();
    start = end + 1;
  }
  return axis === 0 ? rows.T : rows;
}

const PARTITIONS = {
  partition: nd.partition,
  argpartition: (a, kth, axis) => nd.takeAlongAxis(a, nd.argpartition(a, kth, axis), axis),
  'partition as a method'(a, kth, axis) {
    const copy = nd.copy(a);
    copy.partition(kth, axis);
    return copy;
  },
};
for (const [title, run] of Object.entries(PARTITIONS)) {
  const cases = [
    ...grid(samples({ shapes: [[5, 90]], values: 'special' }), [0, [-1, 2]], [0, -1]),
    ...grid(samples({ dtypes: ['float32'], layouts: LAYOUTS }), [3], [0, -1]),
    ...grid(nonnumeric([200]), [77], [0]),
    ...grid([...patterns(['float32', 'float64']), closeKeys, withHoles('float32', [N])], [[60000, 5, -1]], [0]),
  ];
  matchesNumpy(title, cases, {
    js: (a, kth, axis) => sortedPieces(run(a, kth, axis), kth, axis),
    python: 'lambda a, kth, axis: np.sort(a, axis)',
    ignore: 'zeroSign',
  });
}
for (const name of ['partition', 'argpartition']) {
  const options = { indices: name === 'argpartition' };
  matchesNumpy(`${name} of no items`, grid(samples({ dtypes: ['int8'], shapes: [[], [0], [0, 2]] }), [0]), options);
  const vector = sample('float64', [4]);
  const bad = [[4], [-5], [[0, 9]], [1.5], [0, { axis: 1 }], [0, { kind: 'quicksort' }]];
  matchesNumpy(
    `${name} of bad input`,
    bad.map((rest) => [vector, ...rest]),
    { raises: true },
  );
}

const ties = (dtype, shape, layout) => sample(dtype, shape, { values: 'whole', layout });
matchesNumpy(
  'lexsort',
  [
    ...NUMERIC.map((dtype) => [[ties('int8', [300]), ties(dtype, [300])]]),
    ...grid(LAYOUTS, [0, -1]).map(([layout, axis]) => [
      [ties('float32', [9, 40], layout), ties('bool', [9, 40])],
      axis,
    ]),
    ...samples({ dtypes: ['int32'], values: 'whole', shapes: [[3, N], [2, 0], [2, 3, 5], [3]] }),
    [[sample('float64', [99], { values: 'special' }), ...nonnumeric([99])]],
    [[]],
    [[ties('int8', [3]), ties('int8', [4])]],
    [[ties('int8', [3])], 1],
  ],
  { indices: true },
);

const TOPK = {
  python: `lambda a, k, axis=-1, largest=True: tuple(
    f(a, axis, stable=True, descending=largest).take(range(k), axis) for f in (np.sort, np.argsort))`,
  indices: [1],
};
matchesNumpy(
  'topk',
  [
    ...grid(samples({ shapes: [[2, 700]], values: 'special' }), [0, 3, 700], [{}, { largest: false }]),
    ...grid(samples({ dtypes: REAL, shapes: [[2051]] }), [1, 20]),
    ...grid(samples({ dtypes: ['float32'], layouts: LAYOUTS }), [2], along(0, 1, null)),
    ...grid([...patterns(['float32']), closeKeys], [10, 30000]),
    ...grid(nonnumeric([300]), [4]),
    [sample('int8', [0, 3]), 2],
    [sample('float32', oracle.LARGE_SHAPE), 5],
  ],
  TOPK,
);

test('topk names its results, and refuses a k that the axis cannot give', () => {
  const result = nd.topk([5, 9, 1], 2);
  expect(result.values).toBe(result[0]);
  expect(result.indices).toBe(result[1]);
  for (const k of [-1, 4]) expect(() => nd.topk([5, 9, 1], k)).toThrow(nd.ValueError);
});

const SIDES = [{}, { side: 'right' }];
const sorted = (dtype, length, values) =>
  py(`cast(np.sort(widened(draw("${dtype}", [${length}], "${values}", 0))), "${dtype}")`);
const searches = (title, cases, options) => matchesNumpy(`searchsorted ${title}`, cases, { indices: true, ...options });
for (const values of ['whole', 'special']) {
  const cases = grid(NUMERIC, [0, 1, 2, 200], SIDES).map(([dtype, length, side]) => [
    sorted(dtype, length, values),
    sample(dtype, [3, 50], { values }),
    side,
  ]);
  searches(`of ${values} values`, cases);
}
searches('of other dtypes, scalars and views', [
  ...grid(TYPICAL, TYPICAL, [[3], [70]]).map(([a, b, shape]) => [sorted(a, 60, 'whole'), ties(b, shape)]),
  ...grid(
    TYPICAL.map((dtype) => sorted(dtype, 60, 'whole')),
    [3, 300, -1, 0.1, NaN],
    SIDES,
  ),
  [py('np.float32([0.1, 0.2])'), 0.1, 'right'],
  [py('np.array([2**53, 2**53 + 1, 2**53 + 2])'), 2n ** 53n + 1n],
  ...LAYOUTS.map((layout) => [py('np.arange(-9., 9)', { layout }), ties('float64', [4, 5], layout)]),
  [sorted('float32', 5000, 'mixed'), sample('float32', [N])],
]);
searches(
  'of strings and times',
  grid([0, 1, 2, 3], SIDES).map(([i, side]) => [
    py(`np.sort(${nonnumeric([40])[i].source})`),
    nonnumeric([9], { seed: 1 })[i],
    side,
  ]),
);
searches('of text of another width', [
  [py('np.array(["a", "bc", "d"])'), 'bcd'],
  [py('np.array(["a", "bcd", "d"])'), 'bc'],
]);
searches('with a sorter', grid([floats([3, 1, 2, 1])], [floats([0, 1, 2, 9])], [{ sorter: [1, 3, 2, 0] }]));
searches(
  'of bad input',
  [
    [sample('int8', [2, 2]), 1],
    [sample('int8', []), 1],
    ...grid([floats([1, 2])], [1], [{ side: 'middle' }, { sorter: [0] }, { sorter: [0, 2] }, { sorter: [-1, -1] }]),
  ],
  { raises: true },
);

const edges = [[-3, 0, 0, 2.5], [4, 1, 1, -2], [1, 1], [1], [], [0, 1, NaN], [NaN, 1, 0], [0, 2, 1], [[1]]].map(floats);
matchesNumpy(
  'digitize',
  [
    ...grid(samples({ values: 'whole' }), edges.slice(0, 2), [{}, { right: true }]),
    ...grid([withHoles('float64', [5, 9], { values: '"whole"', layout: 'transposed' }), 1], edges, [false, true]),
  ],
  { indices: true },
);
