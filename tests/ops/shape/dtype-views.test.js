const nd = require('ndwasm');
const { matchesNumpy, sample, samples, grid, py, LAYOUTS } = require('../../oracle');
const { evictingAtOnce, withWritesAsSteps } = require('../../support/eviction');

const view = {
  js: (a, ...rest) => a.view(...rest),
  python: 'lambda a, *args, **options: a.view(*args, **options)',
  widen: false,
};
const DTYPES = ['uint8', 'int16', 'float16', 'float32', 'int64', 'float64', 'complex128'];
const RECORDS = py('np.array([(1, 2.5), (3, -4)], "i4, f4")');

matchesNumpy(
  'Tensor view as another dtype',
  grid(samples({ dtypes: ['bool', ...DTYPES], shapes: [[3, 8]], values: 'special' }), [...DTYPES, 'm8[s]', 'S3', 'S4']),
  view,
);
matchesNumpy(
  'Tensor view in every layout',
  grid(samples({ dtypes: ['int32'], shapes: [[4, 6], [4, 1], [3], [], [2, 0]], layouts: LAYOUTS }), [
    'float32',
    'uint8',
    'int64',
  ]),
  view,
);
matchesNumpy(
  'Tensor view of strings, times and records',
  [
    ...grid([py('["ab", "c"]'), py('np.array([5, -2**63], "M8[D]")'), RECORDS], ['U1', 'U', 'int64', 'u4']).filter(
      ([a, dtype]) => dtype !== 'U1' || a.source.includes('ab'),
    ),
    [sample('int8', [2])],
    [sample('int8', [2]), { dtype: 'u1' }],
    [sample('int8', [2]), 'nonsense'],
  ],
  view,
);
matchesNumpy('Tensor view as the records of a model', [[py('[1, 2]'), RECORDS]], {
  ...view,
  python: 'lambda a, model: a.view(model.dtype)',
});

test('a view shares its memory, at any alignment', () => {
  const bytes = nd.zeros(9, 'uint8');
  const floats = bytes.get('1:').view('float32');
  floats.set(0, 1);
  floats.add(2, { out: floats });
  expect(bytes.tolist()).toEqual([0, 0, 0, 0x40, 0x40, 0, 0, 0, 0x40]);
  expect([floats.tolist(), floats.toTypedArray(), floats.sum().item()]).toEqual([[3, 2], Float32Array.of(3, 2), 5]);
  expect(() => floats.withData(() => {})).toThrow(nd.ValueError);
  expect(() => nd.broadcastTo(bytes, [2, 9]).view('int8').set(0, 0, 1)).toThrow(/read-only/);
});

test('no view can put anything but 0 or 1 in a bool', () => {
  const asBools = nd.array([0, 1, 2, 255], 'uint8').view('bool');
  expect([asBools.sum().item(), nd.nonzero(asBools)[0].tolist()]).toEqual([3n, [1, 2, 3]]);
  const records = nd.array([{ ok: true }]);
  expect(nd.array([7], 'uint8').view(records).field('ok').sum().item()).toBe(1n);
  for (const each of [asBools, nd.array([true]).view('uint8'), records.view('int8')]) {
    expect(() => each.fill(1)).toThrow(/read-only/);
  }
});

test('bits that a view shows are never computed again', () => {
  evictingAtOnce(() => {
    const values = nd.zeros(4).divide(0);
    const bits = values.view('int64');
    withWritesAsSteps(values);
    expect(values.storage().recordsWrites).toBe(false);
    values.multiply(2, { out: values });
    expect(bits.copy().tobytes()).toEqual(values.tobytes());
  });
});
