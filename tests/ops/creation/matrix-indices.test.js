const nd = require('ndwasm');
const { matchesNumpy, samples, spelled, grid } = require('../../oracle');

const models = samples({
  dtypes: ['bool', 'float64'],
  shapes: [[], [3], [0, 0], [3, 3], [2, 5], [5, 2], [2, 2, 2], [2, 2, 3]],
});
for (const name of ['trilIndicesFrom', 'triuIndicesFrom'])
  matchesNumpy(name, grid(models, [{}, 1, { k: -2 }, 9]), { indices: true });
matchesNumpy('diagIndicesFrom', models, { indices: true });

const MASKS = [spelled(nd.triu, 'np.triu'), spelled(nd.tril, 'np.tril'), spelled(nd.diag, 'np.diag')];
matchesNumpy('maskIndices', [...grid([0, 1, 4, -1], MASKS, [{}, 1, { k: -1 }]), [2, 3]], { indices: true });

test('the results index one axis each', () => {
  const a = nd.arange(4).reshape(2, 2);
  const indices = [nd.trilIndicesFrom(a), nd.triuIndicesFrom(a), nd.diagIndicesFrom(a), nd.maskIndices(2, nd.triu, 1)];
  expect(indices.map((index) => a.get(index).tolist())).toEqual([[0, 2, 3], [0, 1, 3], [0, 3], [1]]);
});
