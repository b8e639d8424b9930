// What `open` and `openNpz` tell of an array without reading it.
const nd = require('ndwasm');
const { callPython } = require('../oracle');

const npz = `lambda a, save: (lambda file: (getattr(np, save)(file, a=a), file.getvalue())[1])(__import__("io").BytesIO())`;

describe.each([
  ['np.zeros((2, 3), "<f4")', 'float32', [2, 3], 24, 'little', false],
  ['np.zeros((2, 3), ">c16", "F")', 'complex128', [2, 3], 96, 'big', true],
  ['np.zeros(5, bool)', 'bool', [5], 5, 'little', false],
  ['np.zeros((), ">U2")', 'U2', [], 8, 'big', false],
  ['np.zeros(2, [("a", "?"), ("b", "<i2")])', 'record', [2], 6, 'little', false],
  ['np.zeros(2, [("a", "<i4"), ("b", [("c", ">i2", 2)])])', 'record', [2], 16, 'big', false],
])('the header of %s', (array, dtype, shape, nbytes, byteOrder, fortranOrder) => {
  const header = { dtype, shape, nbytes, byteOrder, fortranOrder };

  test('in a .npy file', async () => {
    expect(await nd.open(callPython(`lambda: npy_bytes(${array})`))).toMatchObject(header);
  });

  test.each(['savez', 'savez_compressed'])('in an archive from %s', async (save) => {
    const archive = await nd.openNpz(callPython(`lambda save: (${npz})(${array}, save)`, save));
    expect(await archive.header('a')).toEqual(header);
    await expect(archive.header('b')).rejects.toThrow(/no member 'b'/);
  });
});
