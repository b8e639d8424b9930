const { once } = require('node:events');
const { copyFileSync, readFileSync } = require('node:fs');
const { request } = require('node:http');
const { join } = require('node:path');
const { version } = require('../../package.json');
const { serve } = require('../support/server');
const { cli, root, run, startViewer, useFixtures } = require('./support');

const { folder, numpy } = useFixtures();
const ndwasm = (...args) => run(process.execPath, [cli, ...args], { cwd: folder });
const printed = (out, code = 0) => ({ code, out: `${out}\n`, err: '' });
const bytesOf = (name) => readFileSync(join(folder, name));
const reports = async (...args) => JSON.parse((await ndwasm('info', '--json', ...args)).out);

test('--help names every command, and --version is the package’s', async () => {
  expect((await ndwasm('--help')).out).toMatch(/ndwasm info.*ndwasm show.*ndwasm diff.*ndwasm view/s);
  expect(await ndwasm('--version')).toEqual(printed(version));
});

describe('info', () => {
  test('gives the dtype, the shape and the stored order', async () => {
    const lines = [
      'big-endian.npy',
      'dtype   int16',
      'shape   [2, 3]',
      'size    12 B',
      'stored  big-endian, Fortran order',
    ];
    expect(await ndwasm('info', 'big-endian.npy')).toEqual(printed(lines.join('\n  ')));
  });

  test('reads URLs, files of several GB, and archives by any name', async () => {
    const server = await serve({ '/a.npy': bytesOf('ramp.npy') });
    const found = await reports(`${server.url}/a.npy`, 'giant.npy', 'archive-in-disguise.npy').finally(server.close);
    expect(found).toMatchObject([
      { dtype: 'uint8', shape: [16, 16] },
      { dtype: 'float32', shape: [5000, 512, 512], nbytes: 5000 * 512 * 512 * 4, byteOrder: 'little' },
      {
        members: [
          { name: 'weights', shape: [6, 20, 30] },
          { name: 'bias', dtype: 'float64' },
        ],
      },
    ]);
  });

  test.each(['volume.npy', 'spike.npy', 'complex.npy', 'scalar.npy'])('--stats of %s are NumPy’s', async (name) => {
    const finite = 'np.array(abs(a.astype(complex)) if a.dtype.kind == "c" else a, float)[np.isfinite(a)]';
    const expected = numpy(name, `[float(f(${finite})) for f in (np.min, np.max, np.mean, np.std)]`);
    const [nans, infinities] = numpy(name, '[float(f(a).sum()) for f in (np.isnan, np.isinf)]');
    const [min, max, mean, std] = expected.map((value) => expect.closeTo(value, 12));
    expect((await reports('--stats', name))[0].stats).toEqual({ min, max, mean, std, nans, infinities });
  });

  test('--stats holds at the ends of a dtype’s range, with no values, and over many parts', async () => {
    const files = await reports('--stats', 'uint64.npy', 'huge-values.npy', 'empty.npy', 'large.npy');
    const [wide, huge, empty, large] = files.map(({ stats }) => stats);
    expect([wide.min, wide.max]).toEqual([String(2n ** 64n - 2n), String(2n ** 64n - 1n)]);
    expect(huge.std / 1e308).toBeCloseTo(numpy('huge-values.npy', 'float((a / 1e308).std())'), 12);
    expect(empty).toMatchObject({ min: null, mean: null, nans: 0 });
    expect([large.min, large.max, large.mean * 7e7]).toEqual([0, 7, expect.closeTo(7, 10)]);
  });

  test('goes on after a file or a member that it cannot read', async () => {
    const { code, out, err } = await ndwasm('info', 'absent.npy', 'mixed.npz');
    expect(out).toMatch(/meta +cannot be read: .*--void-as.*\n +ramp +uint8 +\[16, 16\]/);
    expect(err).toMatch(/^ndwasm: absent.npy: .*\nndwasm: mixed.npz: 1 member cannot be read\n$/);
    expect(code).toBe(2);
  });

  test('draws a progress bar on a terminal', async () => {
    const onTerminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
    const args = ['-c', onTerminal, process.execPath, cli, 'info', '--stats', 'spike.npy'];
    expect((await run(process.env.NDWASM_PYTHON, args, { cwd: folder })).out).toMatch(/\[[#-]{24}\] \d+% of 6 MB/);
  });
});

describe('show', () => {
  test.each([
    ['volume.npy', '...'],
    ['volume.npy', '::2, 10:13, 0'],
    ['volume.npy', '-1, [0, 3], None, ::-9'],
    ['big-endian.npy', '[True, False]'],
    ['records.npy', '1:'],
    ['giant.npy', '-1, -1, -3:'],
  ])('prints %s[%s] as NumPy does', async (name, index) => {
    expect(await ndwasm('show', name, index)).toEqual(printed(numpy(name, `str(np.array(a[${index}]))`)));
  });

  test('takes --member, --all and --void-as', async () => {
    const everything = numpy('volume.npy', 'np.array2string(np.array(a), threshold=a.size)');
    expect(await ndwasm('show', 'model.npz', '--member', 'weights', '--all')).toEqual(printed(everything));
    expect(await ndwasm('show', 'raw.npy', '1', '--void-as', 'float8_e4m3fn')).toEqual(printed('2.5'));
  });

  test('says so when it shows only the first part', async () => {
    expect(await ndwasm('show', 'giant.npy')).toMatchObject({
      code: 0,
      err: expect.stringContaining('Showing [0:32]'),
    });
  });
});

describe('diff', () => {
  test.each([
    [0, 'volume.npy volume.npy', /^No difference\n$/],
    [1, 'volume.npy nudged.npy', /^2 of 3,600 elements differ .*\nLargest error: 0.5 at \[4, 5, 6\]/],
    [1, 'volume.npy nudged.npy --atol 0.01', /^1 of 3,600 elements differs/],
    [0, 'volume.npy nudged.npy --atol 0.6', /^No difference/],
    [1, 'volume.npy wider.npy', /^The dtypes differ: A float32, B float64\n$/],
    [0, 'volume.npy wider.npy --rtol 0', /^No difference/],
    [1, 'volume.npy ramp.npy', /^The shapes differ: A \[6, 20, 30\], B \[16, 16\]/],
    [1, 'uint64.npy uint64-next.npy --atol 0.5', /Largest error: 1 at \[0\], A 18446744073709551615/],
    [1, 'text.npy records.npy --atol 1', /^The dtypes differ/],
    [0, 'records.npy records.npy', /^No difference/],
    [1, 'model.npz retrained.npz', /^weights:\n {2}2 of .*Only in A\nbias:\n {2}Only in B\n$/s],
    [0, 'model.npz volume.npy --member weights', /^No difference/],
  ])('exits with %i for %s', async (code, args, pattern) => {
    expect(await ndwasm('diff', ...args.split(' '))).toEqual({ code, out: expect.stringMatching(pattern), err: '' });
  });
});

test.each(['info model.npz', 'show text.npy 1'])('%s sends the terminal no control characters', async (args) => {
  const { out } = await ndwasm(...args.split(' '));
  expect(out).toContain('\\u001b[2J');
  expect(out.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test.each([
  ['plot a.npy', /unknown command 'plot'/],
  ['info --fast a.npy', /--fast/],
  ['show --json a.npy', /show has no option --json/],
  ['diff a.npy', /diff takes A B/],
  ['diff a.npy b.npy --atol -1', /--atol must be a number from 0 up, not '-1'/],
  ['show absent.npy', /absent.npy: no such file/],
  ['diff volume.npy cut.npy', /cut.npy: .*truncated/],
  ['show raw.npy', /--void-as/],
  ['show retrained.npz', /--member: weights, bias/],
  ['show retrained.npz --member wieghts', /wieghts/],
  ['show ramp.npy --member a', /not an archive/],
  ['show ramp.npy 16', /out of bounds/],
  ['show ramp.npy 1.5', /'1.5' is not an index/],
  ['view absent.npy', /no such file/],
])('%s is an error of one line', async (args, pattern) => {
  const { code, out, err } = await ndwasm(...args.split(' '));
  expect({ code, out, err }).toEqual({ code: 2, out: '', err: expect.stringMatching(/^ndwasm: .*\n$/) });
  expect(err).toMatch(pattern);
});

describe('view', () => {
  const name = 'odd #name 100%.npy';
  let viewer;
  beforeAll(async () => {
    copyFileSync(join(folder, 'ramp.npy'), join(folder, name));
    viewer = await startViewer(folder, name);
  });
  afterAll(() => viewer?.stop());

  async function get(path, options) {
    const sent = request({ host: '127.0.0.1', port: viewer.url.port, path, ...options }).end();
    const [response] = await once(sent, 'response');
    return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
  }

  test('serves an isolated page, and the file whole or in ranges', async () => {
    const path = `/${viewer.url.searchParams.get('url')}`;
    expect((await get('/')).headers['cross-origin-embedder-policy']).toBe('require-corp');
    expect((await get(path)).body).toEqual(bytesOf(name));
    expect(await get(path, { headers: { Range: 'bytes=-3' } })).toMatchObject({
      status: 206,
      body: Buffer.of(253, 254, 255),
    });
    expect((await get(path, { headers: { Range: 'bytes=9000-' } })).status).toBe(416);
  });

  test('makes the samples, as the static site has them', async () => {
    const built = readFileSync(join(root, '.build', 'site', 'samples', 'waves.npy'));
    expect((await get('/samples/waves.npy')).body.equals(built)).toBe(true);
    expect((await get('/samples/waves.npy', { headers: { Range: 'bytes=1-5' } })).body.toString()).toBe('NUMPY');
  });

  test('serves nothing else, and only under a local name', async () => {
    for (const path of ['/file/ramp.npy', '/file/', '/../cli.js', '/%']) expect((await get(path)).status).toBe(404);
    expect((await get('/', { headers: { Host: 'elsewhere.invalid' } })).status).toBe(403);
    expect((await get('/', { method: 'PUT' })).status).toBe(405);
  });

  test('names a port that is in use', async () => {
    const { port } = viewer.url;
    expect(await ndwasm('view', '--port', port)).toEqual({ code: 2, out: '', err: `ndwasm: port ${port} is in use\n` });
  });
});
