// Importing the packed tarball where the engine has no memory to give.
const { OUTCOME, PRINT_JOB, projectWithPackage } = require('./project');

const project = projectWithPackage();

/** Runs Node with a limit on its address space. V8 reserves 8 to 10 GB of that for each wasm memory. */
async function limitedTo(gigabytes, ...args) {
  const command = `ulimit -v ${gigabytes * 2 ** 20} && exec "$@"`;
  return JSON.parse((await project.run('sh', ['-c', command, 'sh', process.execPath, ...args])).stdout);
}

const PRINT_FAILURE = `
  try {
    require('ndwasm');
  } catch ({ name, message, cause }) {
    console.log(JSON.stringify({ name, message, cause: String(cause) }));
  }`;

const refusalBy = (step) => ({
  name: 'MemoryError',
  message: expect.stringMatching(/refused.*ulimit -v.*--disable-wasm-trap-handler/),
  cause: expect.stringContaining(`RangeError: WebAssembly.${step}()`),
});

// macOS does not enforce the limit.
(process.platform === 'linux' ? describe : describe.skip)('under ulimit -v', () => {
  test('require throws a MemoryError with the way out', async () => {
    expect(await limitedTo(4, '-e', PRINT_FAILURE)).toEqual(refusalBy('Memory'));
  });

  test('import ends the program with that error', async () => {
    project.write({ 'app.mjs': "import 'ndwasm';" });
    await expect(limitedTo(4, 'app.mjs')).rejects.toThrow(/^MemoryError: .*ulimit -v/m);
  });

  test('that way out works', async () => {
    const script = `const nd = require('ndwasm'); ${PRINT_JOB}`;
    expect(await limitedTo(8, '--disable-wasm-trap-handler', '-e', script)).toEqual(OUTCOME);
  });

  test('a refusal at instantiation is a MemoryError too', async () => {
    // No limit refuses our instance alone, so a module that declares a second memory stands in for it.
    const script = `
      const { Instance, Module } = WebAssembly;
      const withMemory = new Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 0, 1));
      WebAssembly.Instance = function () { return new Instance(withMemory); };
      ${PRINT_FAILURE}`;
    expect(await limitedTo(14, '-e', script)).toEqual(refusalBy('Instance'));
  });
});

test('another failure is not blamed on memory', async () => {
  const { stdout } = await project.node('--jitless', '-e', PRINT_FAILURE);
  expect(JSON.parse(stdout)).toMatchObject({ name: 'ReferenceError', message: 'WebAssembly is not defined' });
});
