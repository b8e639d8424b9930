const nd = require('ndwasm');
const { matchesNumpy, sample, samples, LAYOUTS } = require('../oracle');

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

for (const [python, indexOf] of Object.entries(TUPLES)) {
  matchesNumpy(`get with ${python}`, [square], { js: (a) => a.get(indexOf(a)), python: `lambda a: a[${python}]` });
  matchesNumpy(`set with ${python}`, [square], {
    js: (a) => a.set(indexOf(a), 9),
    python: `lambda a: a.__setitem__(${python}, 9)`,
    inPlace: true,
  });
  matchesNumpy(`add.at with ${python}`, [square], {
    js: (a) => nd.add.at(a, indexOf(a), 9),
    python: `lambda a: np.add.at(a, ${python}, 9)`,
    inPlace: true,
  });
}

matchesNumpy('get with a tuple beside another part', [square], {
  js: (a) => a.get(nd.diagIndices(3), 1),
  python: 'lambda a: a[np.diag_indices(3), 1]',
});

matchesNumpy('where with a condition alone', samples({ values: [0, 1], shapes: [[], [0], [5, 7]], layouts: LAYOUTS }), {
  indices: true,
});

matchesNumpy('item at a position in an array', [square], {
  js: (a) => a.item([1, 2]),
  python: 'lambda a: a.item((1, 2))',
});
