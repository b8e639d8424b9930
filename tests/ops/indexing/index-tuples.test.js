const nd = require('ndwasm');
const { expectMatch, matchesNumpy, sample, samples, LAYOUTS } = require('../../oracle');

const square = sample('int16', [4, 4], { values: [-3, 3] });

const TUPLES = {
  'np.nonzero(a > 0)': (a) => a.greater(0).nonzero(),
  'np.nonzero(a[0] > 0)': (a) => nd.nonzero(a.get(0).greater(0)),
  'np.where(a > 0)': (a) => nd.where(a.greater(0)),
  'np.ix_([0, 2], [1, 3])': () => nd.ix([0, 2], [1, 3]),
  'np.tril_indices(4)': () => nd.trilIndices(4),
  'np.triu_indices(4, 1)': () => nd.triuIndices(4, 1),
  'np.diag_indices(4)': () => nd.diagIndices(4),
  'np.unravel_index(a.argmax(), a.shape)': (a) => nd.unravelIndex(a.argmax(), a.shape),
  'np.meshgrid([0, 1], [1, 2, 3])': () => nd.meshgrid([0, 1], [1, 2, 3]),
  'np.indices((2, 3), sparse=True)': () => nd.indices([2, 3], { sparse: true }),
  'np.ogrid[0:2, 1:4]': () => nd.ogrid('0:2', '1:4'),
  // These are not tuples, and so index the first axis.
  'np.indices((2, 3))': () => nd.indices([2, 3]),
  'list(np.diag_indices(4))': () => [...nd.diagIndices(4)],
};

test.each(Object.entries(TUPLES))('%s indexes as in NumPy', (python, indexOf) => {
  expectMatch((a) => a.get(indexOf(a)), `lambda a: a[${python}]`, [square]);
  expectMatch((a) => a.set(indexOf(a), 9), `lambda a: a.__setitem__(${python}, 9)`, [square], { inPlace: true });
  expectMatch((a) => nd.add.at(a, indexOf(a), 9), `lambda a: np.add.at(a, ${python}, 9)`, [square], { inPlace: true });
});

test('a tuple beside another part is a list', () => {
  expectMatch((a) => a.get(nd.diagIndices(3), 1), 'lambda a: a[np.diag_indices(3), 1]', [square]);
});

matchesNumpy('where with a condition alone', samples({ values: [0, 1], shapes: [[], [0], [5, 7]], layouts: LAYOUTS }), {
  indices: true,
});

test('item takes a position in an array', () => {
  expectMatch((a) => a.item([1, 2]), 'lambda a: a.item((1, 2))', [square]);
});
