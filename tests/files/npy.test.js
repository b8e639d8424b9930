const fc = require('fast-check');
const nd = require('ndwasm');
const { matchesNumpy, samples, sample, py, DEGENERATE_SHAPES, LAYOUTS, NUMERIC, STANDARD } = require('../oracle');
const { holds } = require('../support/properties');
const { withFiles, python, npyOf, hex, expectLikeFile, expectRefusal } = require('./support');

const withHeader = (text, data = new Uint8Array(0), version = 1) =>
  python('files.with_header(*args)', text, data, version);
const header = (descr, shape = '(2,)') => `{'descr': ${descr}, 'fortran_order': False, 'shape': ${shape}}`;
const COUNTING = Uint8Array.from({ length: 256 }, (_, i) => (i % 4 === 0 ? i / 4 + 1 : 0));

const SAVED = [
  ...samples({ dtypes: STANDARD, shapes: [[3, 5], ...DEGENERATE_SHAPES] }),
  ...samples({ dtypes: ['int16'], shapes: [[4, 3, 5]], layouts: LAYOUTS }),
  py('np.array([["a", "🙂"], ["", "é"]])', { layout: 'transposed' }),
  py('np.zeros(2, [("温度", "f4"), ("b", "S3", (2,))])'),
  py('np.zeros(2, [("é", "M8")])'),
];
// Larger than a piece: in long rows, in short rows, and with an item that is larger itself.
const LARGE = [
  sample('float64', [2, 600000], { layout: 'reversed', values: 'whole' }),
  sample('int32', [3, 700, 600], { layout: 'transposed', values: 'whole' }),
  py('np.array([b"a", b"b"], "S4200000")'),
];
const numpysFile = withFiles('lambda a: files.npy(files.normal(a))');

matchesNumpy('serializeNpy writes the bytes that np.save does', SAVED, { python: numpysFile, widen: false });
matchesNumpy('digest is the XXH3-128 of that file', [...SAVED.filter((_, i) => i % 4 === 0), ...LARGE], {
  python: withFiles('lambda a: files.xxh128(files.npy(files.normal(a)))'),
  widen: false,
});
matchesNumpy('parseNpy reads what np.save wrote', SAVED, {
  js: (a) => nd.parseNpy(python('files.npy(args[0])', a)),
  python: 'lambda a: a',
  widen: false,
});

describe('random dtypes, shapes, orders and byte orders', () => {
  test('are read as NumPy reads them, and written as it writes them', () => {
    holds(fc.nat(), (seed) => {
      const [file, normal] = python(
        '[files.npy(a) for b in [files.random_array(args[0])] for a in (b, files.normal(b))]',
        seed,
      );
      const ours = nd.serializeNpy(nd.parseNpy(file));
      // The header is compared as it is. Padding in the data is whatever NumPy left there.
      const dataStart = normal.length - nd.parseNpy(normal).nbytes;
      expect(hex(ours.subarray(0, dataStart))).toBe(hex(normal.subarray(0, dataStart)));
      expect(hex(python('files.normal_file(args[0])', ours))).toBe(hex(normal));
    });
  });

  test('long big-endian data is swapped to its last element', () => {
    for (const type of ['i2', 'f4', 'c16']) {
      const file = npyOf(`np.arange(300001).astype(">${type}")`);
      expect(nd.digest(nd.parseNpy(file))).toBe(python('files.xxh128(files.normal_file(args[0]))', file));
    }
  });
});

describe('a header is a Python literal', () => {
  test.each([
    `{"shape":(2,3),"fortran_order":True,"descr":">i2"}`,
    ` {\n 'descr' : '<' "i4", # a note\n 'fortran_order':False,\t'shape':( +2 , 0x3 , ) , }  \n`,
    header("'<i4'", '(2L, 3L)'),
    header("u'<i4'", '((1_0), 0b1, 0o2)'),
    header("'''\\x3c\\151\\u0034'''"),
    header("r'=i4'"),
    ...['i4', '|i4', '<i', '>H', 'B', 'd', 'float32', '<U1', 'S3', 'S0', '<m8', '>M8[25s]', 'datetime64[D]'].map(
      (type) => header(`'${type}'`),
    ),
    header(`[('a\\n\\U0001F642\\q', '<i4'), ('\xe9', '>i4', 2), ['c', '<i2', (1, 2)]]`),
    header(`[('', '|V4'), ('a', [('', '<i4')]), ('', '|V2', (2,))]`),
    header('[]'),
    `{'descr': '<i2', 'fortran_order': False, 'shape': (1,), 'shape': (2,)}`,
  ])('%j', (text) => {
    const file = withHeader(text, COUNTING);
    expectLikeFile(nd.parseNpy(file), file);
  });

  // NumPy wrote each of these at some time, and cannot read them all back.
  test.each([
    [header("'<i4'", '(np.int64(2), numpy.int32(3))'), header("'<i4'", '(2, 3)')],
    [header("[(np.str_('a'), '<i4', (np.int64(2),))]"), header("[('a', '<i4', (2,))]")],
    [header("[('a', ('|S4', {'h5py_encoding': 'ascii', 'x': [1.5e-3, None]}))]"), header("[('a', '|S4')]")],
    [header("[(('a title', 'a'), '<i4')]"), header("[('a', '<i4')]")],
    [header("[('a', ('<i4', (2,)), (3,))]"), header("[('a', '<i4', (3, 2))]")],
    [header("[('id', '|V16')]"), header("[('id', '|u1', (16,))]")],
  ])('%s', (text, plain) => expectLikeFile(nd.parseNpy(withHeader(text, COUNTING)), withHeader(plain, COUNTING)));

  test.each([1, 2, 3])('in version %i', (version) => {
    const file = python(`files.npy(np.ones(2, [("é", "i2")]), (${version}, 0))`);
    expect(nd.parseNpy(file).tolist()).toEqual([{ é: 1 }, { é: 1 }]);
  });

  test('one that is too long for version 1 is read and written as version 2', () => {
    const file = npyOf('np.ones(2, [(f"field_{i}", "u1") for i in range(4000)])');
    expect(file[6]).toBe(2);
    expect(hex(nd.serializeNpy(nd.parseNpy(file)))).toBe(hex(file));
  });
});

test('bytes after the array are ignored, and the bytes may lie anywhere in their buffer', () => {
  const file = npyOf('np.arange(3.0)');
  const padded = Buffer.concat([Buffer.alloc(3), file, file]);
  expect(nd.parseNpy(padded.subarray(3)).tolist()).toEqual([0, 1, 2]);
  expect(nd.parseNpy(new DataView(padded.buffer, padded.byteOffset + 3)).tolist()).toEqual([0, 1, 2]);
});

test('bools become 0 or 1, in records too', () => {
  const data = Uint8Array.of(0, 2, 255, 1);
  expect([...nd.parseNpy(withHeader(header("'|b1'", '(4,)'), data)).tobytes()]).toEqual([0, 1, 1, 1]);
  expect([...nd.parseNpy(withHeader(header("[('n', '|u1'), ('b', '|b1')]"), data)).tobytes()]).toEqual([0, 1, 255, 1]);
});

describe('the dtypes that NumPy lacks', () => {
  const ofMlDtypes = (name) => npyOf(`np.array([1.5, -3], ml_dtypes.${name})`);

  test.each(NUMERIC)('%s survives saving, and NumPy reads its bytes', (dtype) => {
    const tensor = sample(dtype, [3, 4]).tensor();
    const file = nd.serializeNpy(tensor);
    const loaded = nd.parseNpy(file, { voidAs: 'uint8' });
    expect([loaded.dtype, loaded.shape, hex(loaded.tobytes())]).toEqual([dtype, [3, 4], hex(tensor.tobytes())]);
    expect(hex(python('files.read(args[0]).tobytes()', file))).toBe(hex(tensor.tobytes()));
  });

  test.each([
    ['bfloat16', {}],
    ['float8_e5m2', {}],
    ['float8_e4m3fn', { voidAs: 'float8_e4m3fn' }],
  ])('%s loads as ml_dtypes saves it', (dtype, options) => {
    const tensor = nd.parseNpy(ofMlDtypes(dtype), options);
    expect([tensor.dtype, tensor.tolist()]).toEqual([dtype, [1.5, -3]]);
  });

  test('they survive as fields', () => {
    const values = ['float8_e5m2', 'bfloat16', 'complex32', 'float8_e4m3fn'].map((dtype) => [
      dtype,
      nd.array(2, dtype),
    ]);
    const loaded = nd.parseNpy(nd.serializeNpy([Object.fromEntries(values)]));
    expect(loaded.fieldNames.map((name) => loaded.field(name).dtype)).toEqual(values.map(([dtype]) => dtype));
  });

  test('one in a field without a name is not taken for padding', () => {
    expect(nd.parseNpy(nd.serializeNpy([{ '': nd.array(2, 'bfloat16') }])).tolist()).toEqual([{ '': 2 }]);
  });

  test('voidAs names void of its own size only', async () => {
    const file = npyOf('np.array([1.5, -3], ml_dtypes.bfloat16).view("V2")');
    expect(nd.parseNpy(file, { voidAs: 'bfloat16' }).tolist()).toEqual([1.5, -3]);
    await expectRefusal(() => nd.parseNpy(file), nd.FormatError, /'\|V2'.*voidAs/);
    await expectRefusal(() => nd.parseNpy(file, { voidAs: 'float32' }), nd.FormatError, /voidAs/);
    await expectRefusal(() => nd.parseNpy(ofMlDtypes('float8_e4m3fn')), nd.FormatError, /voidAs/);
  });
});

describe('bad files', () => {
  const text = (content) => () => Buffer.from(content);
  const headed =
    (...args) =>
    () =>
      withHeader(...args);
  const nested = (depth) => `${"[('a', ".repeat(depth)}'|u1'${')]'.repeat(depth)}`;

  test.each([
    ['no bytes', text(''), /empty/],
    ['an HTML page', text(`\ufeff${'\n'.repeat(40)}<!DOCTYPE html><title>Sign in</title>`), /HTML/],
    ['a Git LFS pointer', text('version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\n'), /LFS/],
    ['an archive', () => python('files.npz({"a": 1})'), /loadNpz/],
    ['an empty archive', () => python('files.npz({})'), /loadNpz/],
    ['a pickle', () => python('np.arange(3).dumps()'), /pickle.*loadObject/],
    ['one that was decoded as text', () => Buffer.from(Buffer.from(npyOf('[1]')).toString()), /as text/],
    ['escape codes', text('\x1b[2Jwhatever'), /starts with '\\x1b\[2J/],
    ['an unknown version', headed(header("'<i4'"), COUNTING, 4), /version 4\.0/],
    ['objects', () => npyOf('np.array([{}, None])'), /pickled.*loadObject.*allowPickle/],
    ['objects in a record', () => npyOf('np.zeros(1, [("a", "i4"), ("b", "O")])'), /pickled/],
    ['strings of any length', () => npyOf('np.array(["a"], "T")'), /pickled/],
    ['long doubles', headed(header("'<f16'"), COUNTING), /long double.*float64/],
    ['complex long doubles', headed(header("[('a', '>c32')]"), COUNTING), /long double.*complex128/],
    ['a huge header', () => Buffer.from('\x93NUMPY\x02\x00\xff\xff\xff\xff', 'latin1'), /limit is 1 MiB/],
    ['a shape that wraps to 0', headed(header("'<f8'", '(4294967296, 4294967296)')), /too large/],
    ['a length beyond 64 bits', headed(header("'<f8'", '(18446744073709551617,)'), COUNTING), /too large/],
    ['a shape beyond the file', headed(header("'<f8'", '(200000000,)'), COUNTING), /truncated/],
    ['a huge item', headed(header("'<U1073741825'"), COUNTING), /too large/],
    ['a huge subarray', headed(header("[('a', '<i4', (65536, 65536))]"), COUNTING), /too large/],
    ['33 axes', headed(header("'<f8'", `(${'1,'.repeat(33)})`), COUNTING), /33 axes.*limit/],
    ['records 17 deep', headed(header(nested(17)), COUNTING), /limit of 16/],
    ['endless brackets', headed('['.repeat(60000)), /nests deeper/],
    ['invalid UTF-8', () => withHeader(header("[('\xe9', '<i4')]"), COUNTING, 2).with(6, 3), /UTF-8/],
    ...[
      '[1]',
      "{'descr': '<i4', 'shape': (2,)}",
      "{'descr': '<i4', 'fortran_order': 0, 'shape': (2,)}",
      "{'descr': '<i4', 'fortran_order': False, 'shape': (2,), 'more': 1}",
      `${header("'<i4'")} 1`,
      header("'<i4'").slice(0, -1),
      ...['(2)', '(-1,)', '(2.0,)', '(1+1,)', '(02,)', '(True,)', '(2,,)', 'None'].map((shape) =>
        header("'<i4'", shape),
      ),
      ...["'<i3'", "''", "'<M8[x]'", "'record'", "'<i4", "'\\x4'", '4', "__import__('os')"].map((descr) =>
        header(descr),
      ),
      ...["[('a',)]", "[(1, '<i4')]", "[('a', '<i4'), ('a', '<i4')]", "[('a', '<i4', -1)]"].map((descr) =>
        header(descr),
      ),
    ].map((content) => [content, headed(content, COUNTING), /bad header/]),
  ])('%s', async (_, make, pattern) => {
    const file = make();
    await expectRefusal(() => nd.parseNpy(file), nd.FormatError, pattern);
    await expectRefusal(() => nd.load(file), nd.FormatError, pattern);
    await expectRefusal(() => nd.open(file), nd.FormatError, pattern);
  });

  test('records 16 deep and 32 axes are within the limits', () => {
    expect(nd.parseNpy(withHeader(header(nested(16), `(${'1,'.repeat(32)})`), COUNTING)).ndim).toBe(32);
  });

  test('a file that is cut anywhere is truncated, whether or not its size is known', async () => {
    const file = npyOf('np.arange(3)');
    for (let length = 1; length < file.length; length++) {
      const part = file.subarray(0, length);
      await expectRefusal(() => nd.parseNpy(part), nd.FormatError, /parseNpy: truncated/);
      await expectRefusal(() => nd.load(new Blob([part]).stream()), nd.FormatError, /load: truncated/);
    }
  });

  test('2 GiB are refused before they arrive', async () => {
    const start = new Blob([withHeader(header("'<f8'", '(268435456,)'))]);
    await expectRefusal(() => nd.load(start.stream()), nd.MemoryError, /2 GiB.*open/);
  });
});

test.each([
  [() => nd.parseNpy('a.npy'), /parseNpy: bytes must be .* got a string/],
  [() => nd.parseNpy(COUNTING, { signal: null }), /unknown option "signal"/],
  [() => nd.parseNpy(COUNTING, { voidAs: 'float7' }), /unknown dtype 'float7'/],
  [() => nd.load(COUNTING, { onprogress() {} }), /load: unknown option "onprogress"/],
  [() => nd.load(COUNTING, { onProgress: 1 }), /onProgress must be a function/],
  [() => nd.load(COUNTING, { signal: new AbortController() }), /signal must be an AbortSignal/],
  [() => nd.load(), /load: the source must be .* got undefined/],
  [() => nd.loadNpz([1]), /loadNpz: the source must be .* got an array/],
])('bad arguments: %s', (attempt, pattern) => expectRefusal(attempt, TypeError, pattern));
