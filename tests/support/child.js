const { execFileSync } = require('node:child_process');

const runAfter =
  (prelude) =>
  (job, ...args) => {
    const script = `${prelude}
      const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
      Promise.resolve((${job})(nd, ...${JSON.stringify(args)})).then((result) => console.log(JSON.stringify(result)));`;
    return JSON.parse(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 300000 }));
  };

/**
 * Runs `job(nd, ...args)` in a new Node process, which must end by itself, and gives its result through JSON.
 * The job is sent as text, so it can use nothing from around it.
 */
const inChildProcess = runAfter('');

/** The same, in an engine that grants a wasm memory only 256 MiB, as some phones do. */
const inSmallHeap = runAfter(`
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
      if (limits.maximum > 4096) throw new RangeError('refused');
      return new Memory(limits);
    },
  });`);

module.exports = { inChildProcess, inSmallHeap };
