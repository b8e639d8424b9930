// The real ONNX Runtime, Comlink and zarrita. Each runs in a child process, since it loads modules or starts a worker.
const { inChildProcess } = require('../support/child');

/** A field of a protocol buffer: a small integer, a string, or a message made of further fields. */
function field(number, ...content) {
  const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);
  if (typeof content[0] === 'number') return [number << 3, ...varint(content[0])];
  const bytes = typeof content[0] === 'string' ? [...Buffer.from(content[0])] : content.flat();
  return [(number << 3) | 2, ...varint(bytes.length), ...bytes];
}

/** A model of one operator from some inputs to `y`, all of one element type. The numbers are those of onnx.proto. */
function model(operator, inputs, elementType) {
  const valueInfo = (number, name) => field(number, field(1, name), field(2, field(1, field(1, elementType))));
  const node = field(1, ...inputs.map((name) => field(1, name)), field(2, 'y'), field(4, operator));
  const graph = field(7, node, field(2, 'graph'), ...inputs.map((name) => valueInfo(11, name)), valueInfo(12, 'y'));
  return [...field(1, 8), ...graph, ...field(8, field(2, 17))];
}

test('ONNX Runtime takes what toObject gives, and fromObject takes its results', () => {
  const ELEMENT_TYPES = { float32: 1, uint8: 2, int32: 6, int64: 7, string: 8, bool: 9, float16: 10, float64: 11 };
  const transposers = Object.entries(ELEMENT_TYPES).map(([type, code]) => [type, model('Transpose', ['x'], code)]);

  async function job(nd, product, transposers) {
    const ort = require('onnxruntime-web');
    ort.env.wasm.numThreads = 1;
    const run = async (bytes, feeds) =>
      (await (await ort.InferenceSession.create(Uint8Array.from(bytes))).run(feeds)).y;
    const toOnnx = ({ dtype, data, shape }) => new ort.Tensor(dtype, data, shape);

    const image = nd.array([[0, 127, 255]], 'uint8');
    const x = toOnnx(nd.expr`((${image} - 127.0) / 128.0).astype(np.float32)[None]`.toObject());
    const w = toOnnx(nd.expr`np.arange(6, dtype=np.float32).reshape(2, 3).T`.toObject());
    const results = { product: nd.fromObject(await run(product, { x, w })) };
    const inputs = {
      string: new ort.Tensor('string', ['a', 'né'], [1, 2]),
      // 0 and 1, as bits.
      float16: new ort.Tensor('float16', Uint16Array.of(0, 0x3c00), [1, 2]),
    };
    for (const [type, bytes] of transposers) {
      const input = inputs[type] ?? toOnnx(nd.array([[0, 1]], type).toObject());
      results[type] = nd.fromObject(await run(bytes, { x: input }));
    }
    return Object.fromEntries(Object.entries(results).map(([name, tensor]) => [name, [tensor.dtype, tensor]]));
  }

  const numeric = ['float32', 'uint8', 'int32', 'int64', 'float16', 'float64'];
  expect(inChildProcess(job, model('MatMul', ['x', 'w'], 1), transposers)).toEqual({
    product: ['float32', [[[2, 5 - (3 * 127) / 128]]]],
    string: ['U2', [['a'], ['né']]],
    bool: ['bool', [[false], [true]]],
    ...Object.fromEntries(numeric.map((dtype) => [dtype, [dtype, [[0], [1]]]])),
  });
});

test('Comlink carries tensors to and from a worker', () => {
  function inWorker() {
    const { parentPort, workerData } = require('node:worker_threads');
    const Comlink = require('comlink');
    const nd = require(workerData);
    Comlink.transferHandlers.set('ndwasm', nd.comlinkHandler);
    const api = {
      echo: (value) => value,
      svd: nd.linalg.svd,
      average: nd.average,
      nonzero: nd.nonzero,
      inv: nd.linalg.inv,
    };
    Comlink.expose(api, require('comlink/dist/umd/node-adapter')(parentPort));
  }

  async function job(nd, workerText, library) {
    const { Worker } = require('node:worker_threads');
    const Comlink = require('comlink');
    Comlink.transferHandlers.set('ndwasm', nd.comlinkHandler);
    const worker = new Worker(`(${workerText})()`, { eval: true, workerData: library });
    const remote = Comlink.wrap(require('comlink/dist/umd/node-adapter')(worker));

    const matrix = nd.array([
      [0, 3],
      [2, 0],
    ]);
    const parts = await remote.svd(matrix);
    const tensors = [matrix.T, nd.array(['a']), nd.array([{ x: 1 }]), nd.array(new Date(0)), nd.ones(0, 'bfloat16')];
    const tangle = { tensors, map: new Map([[1, matrix]]), set: new Set([matrix]), date: new Date(5) };
    tangle.self = tangle;
    const back = await remote.echo(tangle);
    const outcome = {
      singular: [parts.S, parts.S === parts[1], Object.keys(parts)],
      average: await remote.average(nd.array([1, 4]), { weights: nd.array([2, 1]) }),
      selected: matrix.get(await remote.nonzero(matrix)),
      isSame: back.tensors.map((tensor, i) => nd.digest(tensor) === nd.digest(tensors[i])),
      isTangled: [back.self === back, back.set.has(back.map.get(1)), back.date.getTime() === 5],
      plain: await remote.echo({ n: [1] }),
      error: await remote.inv(nd.zeros([2, 2])).catch(({ name }) => name),
      original: [matrix, tangle.tensors === tensors],
    };
    await worker.terminate();
    return outcome;
  }

  expect(inChildProcess(job, String(inWorker), require.resolve('ndwasm'))).toEqual({
    singular: [[3, 2], true, ['0', '1', '2']],
    average: 2,
    selected: [3, 2],
    isSame: [true, true, true, true, true],
    isTangled: [true, true, true],
    plain: { n: [1] },
    error: 'LinAlgError',
    original: [
      [
        [0, 3],
        [2, 0],
      ],
      true,
    ],
  });
});

test("fromObject takes zarrita's chunks", () => {
  async function job(nd) {
    const zarr = await import('zarrita');
    const results = [];
    for (const [dtype, data] of [
      ['int16', Int16Array.of(0, 1, 1, 1, 0, 0)],
      ['bool', new zarr.BoolArray([false, true, true, true, false, false])],
    ]) {
      const codecs = [
        { name: 'transpose', configuration: { order: [1, 0] } },
        { name: 'bytes', configuration: { endian: 'little' } },
      ];
      const stored = await zarr.create(new Map(), { shape: [2, 3], chunkShape: [2, 3], dtype, codecs });
      await zarr.set(stored, null, { data, shape: [2, 3], stride: [3, 1] });
      const tensor = nd.fromObject(await zarr.get(stored));
      results.push([tensor.dtype, tensor.astype('int8')]);
    }
    return results;
  }
  const values = [
    [0, 1, 1],
    [1, 0, 0],
  ];
  expect(inChildProcess(job)).toEqual([
    ['int16', values],
    ['bool', values],
  ]);
});
