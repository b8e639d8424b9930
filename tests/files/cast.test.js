// The option `dtype` of the readers.
const nd = require('ndwasm');
const { python, npyOf, expectLikeFile, expectRefusal } = require('./support');

const ARRAY = 'np.asfortranarray(np.linspace(-5, 5, 12).reshape(3, 4).astype(">f8"))';
const npz = () => python(`files.npz({"a": ${ARRAY}})`);

const READERS = {
  load: (options) => nd.load(npyOf(ARRAY), options),
  open: async (options) => (await nd.open(npyOf(ARRAY), options)).get(),
  loadNpz: async (options) => (await nd.loadNpz(npz(), options)).a,
  openNpz: async (options) => (await nd.openNpz(npz(), options)).load('a'),
  "an archive's load": async (options) => (await nd.openNpz(npz(), { dtype: 'int8' })).load('a', options),
};

describe.each(Object.entries(READERS))('%s', (_, read) => {
  test.each(['float32', 'int16', 'bool', 'complex64', 'float64'])('casts to %s, and keeps one copy', async (dtype) => {
    const before = nd.runtime().liveBytes;
    const tensor = await read({ dtype });
    expectLikeFile(tensor, npyOf(`${ARRAY}.astype("${dtype}")`));
    tensor.dispose();
    expect(nd.runtime().liveBytes).toBeLessThanOrEqual(before);
  });

  test('refuses an unknown dtype', () => expectRefusal(() => read({ dtype: 'float33' }), TypeError, /float33/));
});

test('a wrong dtype is refused before the source is touched, and an impossible cast leaves nothing', async () => {
  await expectRefusal(() => nd.load('missing.npy', { dtype: 'real' }), TypeError, /real/);
  await expectRefusal(() => nd.load(npyOf('np.zeros(2, "i4,i4")'), { dtype: 'int8' }), TypeError, /^TypeError: load: /);
});
