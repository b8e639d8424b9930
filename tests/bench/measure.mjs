// Times one library on one row, in Node or in a page. reference.py does the same for NumPy.
const WARM_UP_MS = 150;
/** Long enough for garbage to have grown the heap to its budget, which happens only once. */
const BURSTY_WARM_UP_MS = 2500;
const MEASURING_MS = 350;
const LEAST_SAMPLES = 5;
const SAMPLE_MS = 4;
const CHECKED_ITEMS = 1e6;

const ARRAYS = {
  float16: Float32Array,
  float32: Float32Array,
  float64: Float64Array,
  int32: Int32Array,
  uint8: Uint8Array,
};

/** Values that reference.py can make as well: a hash of the position, spread over the range. */
function valuesOf({ dtype, shape, range: [low, high] }, seed) {
  const values = new ARRAYS[dtype](shape.reduce((a, b) => a * b));
  for (let i = 0; i < values.length; i++) {
    let hash = Math.imul(i + seed * 0x1234567, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    values[i] = low + (((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32) * (high - low);
  }
  return values;
}

/** It changes with the order of the values too. */
function checksumOf(values) {
  let sum = 0;
  for (let i = 0; i < Math.min(values.length, CHECKED_ITEMS); i++) sum += Math.abs(Number(values[i])) * (1 + (i % 7));
  return sum;
}

/** The milliseconds for each of `count` calls, with the freeing of its result. */
async function sample(library, run, inputs, count) {
  const start = performance.now();
  for (let i = 0; i < count; i++) {
    const result = run(inputs[0], inputs[1]);
    library.free(result instanceof Promise ? await result : result);
  }
  return (performance.now() - start) / count;
}

async function timesOf(library, run, inputs) {
  const isBursty = library.bursty?.includes(run);
  let count = 1;
  for (const end = performance.now() + (isBursty ? BURSTY_WARM_UP_MS : WARM_UP_MS); performance.now() < end;) {
    count = Math.ceil(SAMPLE_MS / Math.max(await sample(library, run, inputs, count), 1e-4));
  }
  const samples = [];
  for (const end = performance.now() + MEASURING_MS; samples.length < LEAST_SAMPLES || performance.now() < end;) {
    samples.push(await sample(library, run, inputs, count));
  }
  samples.sort((a, b) => a - b);
  // A cost that comes in bursts, as collecting garbage does, would hide from a median.
  const milliseconds = isBursty ? samples.reduce((a, b) => a + b) / samples.length : samples[samples.length >> 1];
  return { milliseconds, fastest: samples[0] };
}

/**
 * Gives `{ milliseconds, fastest, checksum }`, or null if the library cannot do the row. A library has `dtypes`, `ops`,
 * `make(values, input)`, `read(result)` and `free(tensor)`, and `views` if it has strided ones.
 */
export async function measure(library, row) {
  const run = library.ops[row.op];
  const isPossible = ({ dtype, view }) => library.dtypes.includes(dtype) && (!view || library.views);
  if (!run || !row.inputs.every(isPossible)) return null;
  const inputs = row.inputs.map((input, seed) => {
    if (input.file) return input.file;
    const tensor = library.make(valuesOf(input, seed), input);
    return input.view ? library.views[input.view](tensor) : tensor;
  });
  const first = await run(...inputs);
  const checksum = checksumOf(await library.read(first, CHECKED_ITEMS));
  library.free(first);
  const times = await timesOf(library, run, inputs);
  for (const input of inputs) if (typeof input !== 'string') library.free(input);
  return { checksum, ...times };
}
