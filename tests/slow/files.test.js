// Files that are large enough to show what a load costs in memory, and archives that need ZIP64.
const { createReadStream, promises, statSync } = require('node:fs');
const { execFile } = require('node:child_process');
const { promisify } = require('node:util');
const nd = require('ndwasm');
const { python, temporaryFolder } = require('../files/support');
const { inChildProcess } = require('../support/child');
const { serve } = require('../support/server');

const place = temporaryFolder();

describe('a load peaks under 1.2 times the tensor plus 100 MB', () => {
  const COUNT = 3e7;
  const TENSOR_BYTES = 8 * COUNT;
  let server, last;

  beforeAll(async () => {
    // Random bits do not shrink, so that the archives are as large as the tensor.
    const array = `np.random.default_rng(1).integers(2**62, size=${COUNT}).astype(">i8").reshape(-1, 100).T`;
    last = python(`str(files.write_every_kind(args[0], ${array})[-1, -1])`, place(''));
    const route = (name) => [`/${name}`, (_, response) => createReadStream(place(name)).pipe(response)];
    server = await serve(Object.fromEntries(['a.npy', 'stored.npz', 'deflated.npz'].map(route)));
  });
  afterAll(() => server.close());

  /** The server is in this process, which must therefore not block. */
  async function measure(source) {
    const script = `
      const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
      const [, source] = process.argv;
      const peakBytes = require(${JSON.stringify(require.resolve('../support/peak'))});
      const before = peakBytes();
      (source.endsWith('y') ? nd.load(source) : nd.loadNpz(source).then(({ a }) => a)).then((a) =>
        console.log(JSON.stringify([String(a.item(-1, -1)), peakBytes() - before])));`;
    return JSON.parse((await promisify(execFile)(process.execPath, ['-e', script, source])).stdout);
  }

  test.each(['a.npy', 'stored.npz', 'deflated.npz'])('%s from a path and from a server', async (name) => {
    for (const source of [place(name), `${server.url}/${name}`]) {
      const [value, bytes] = await measure(source);
      expect(value).toBe(last);
      expect(bytes).toBeGreaterThan(0.9 * TENSOR_BYTES);
      expect(bytes).toBeLessThan(1.2 * TENSOR_BYTES + 100e6);
    }
  });
});

test('an archive of more than 65,535 members is read by NumPy and by us', () => {
  const path = place('many.npz');
  const ours = inChildProcess(async (nd, path) => {
    await nd.savez(
      path,
      Array.from({ length: 66000 }, (_, i) => i),
    );
    const archive = await nd.openNpz(path);
    return [archive.names.length, (await archive.load('arr_65999')).item()];
  }, path);
  expect(ours).toEqual([66000, 65999]);
  expect(python('(lambda z: [len(z.files), z["arr_65999"].item()])(np.load(args[0]))', path)).toEqual(ours);
});

test('an archive beyond 4 GiB is read by NumPy and by us', async () => {
  const path = place('huge.npz');
  const filler = nd.zeros([11e7], 'uint8');
  // Chunks of zeros become holes, which spares the disk.
  const [handle, zeros] = [await promises.open(path, 'w'), Buffer.alloc(2 ** 22)];
  let position = 0;
  const write = async (chunk) => {
    if (zeros.compare(chunk, 0, chunk.length, 0, chunk.length)) await handle.write(chunk, 0, chunk.length, position);
    position += chunk.length;
  };
  await nd.savez(new WritableStream({ write, close: () => handle.close() }), [...Array(40).fill(filler), [1.5]]);
  expect(statSync(path).size).toBeGreaterThan(2 ** 32);
  expect(python('np.load(args[0])["arr_40"].tolist()', path)).toEqual([1.5]);
  const archive = await nd.openNpz(path);
  expect((await archive.load('arr_40')).tolist()).toEqual([1.5]);
  await archive.close();
});
