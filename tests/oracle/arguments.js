// Descriptions of arguments. They are cheap to make: the arrays are built, on both sides, when a case runs.
const { inspect } = require('node:util');
const nd = require('ndwasm');
const { NUMERIC } = require('./dtypes');
const { request, toPython, mapValues } = require('./python');

/** `window` is contiguous along the last axis only. `broadcast` repeats along the first axis. */
const WRITABLE_LAYOUTS = ['contiguous', 'transposed', 'reversed', 'stepped', 'window'];
const LAYOUTS = [...WRITABLE_LAYOUTS, 'broadcast', 'broadcastLast'];

/** Shapes around one vector and four, of 1 to 16 bytes an element, and around the iterator's cast buffer. */
const LENGTHS = [1, 3, 8, 17, 63, 64, 65, 1024, 2051].map((length) => [length]);
const DEGENERATE_SHAPES = [[], [0], [3, 0, 2]];

/** Enough elements for the cheapest work to be split between threads. */
const LARGE_SHAPE = [301, 467];

/** Enough elements for two `special` samples to hold every pair. */
const SPECIAL_SHAPE = [2500];

const baseCache = new Map();

/** The twin of `view_of` in samples.py. */
function viewOf(base, { index, transpose, broadcast }) {
  const sliced = index ? base.get(...index) : base;
  const turned = transpose ? sliced.T : sliced;
  return broadcast ? nd.broadcastTo(turned, broadcast) : turned;
}

class ArrayArgument {
  /** `sourceAt` gives the array's Python source from its place among the arrays of a case. */
  constructor(sourceAt, layout, place = 0) {
    Object.assign(this, { sourceAt, layout, source: sourceAt(place) });
  }

  at(place) {
    return new ArrayArgument(this.sourceAt, this.layout, place);
  }

  /** A new tensor with these values and this layout. */
  tensor() {
    const key = `${this.layout} ${this.source}`;
    if (!baseCache.has(key)) baseCache.set(key, request('layOut', this.source, this.layout));
    return viewOf(...baseCache.get(key)());
  }

  [toPython]() {
    return { $: 'array', source: this.source, layout: this.layout };
  }

  toString() {
    return this.layout === 'contiguous' ? this.source : `${this.layout} ${this.source}`;
  }

  [inspect.custom]() {
    return this.toString();
  }
}

class SpelledArgument {
  constructor(value, source) {
    Object.assign(this, { value, source });
  }

  [toPython]() {
    return { $: 'python', source: this.source };
  }

  [inspect.custom]() {
    return inspect(this.value, { breakLength: Infinity, depth: 4 });
  }
}

/**
 * A numeric array of seeded values. The seed defaults to its place in the case, so that two operands differ.
 *
 * `values` is one of:
 * - `'mixed'`: floats from about 0.01 to 30 of both signs; integers half of them small, half from the whole range
 * - `'whole'`: whole numbers from -8 to 8, with many ties and zeros, on which sums are exact
 * - `'wide'`: the dtype's whole finite range
 * - `'special'`, `'finiteSpecial'`: zeros, limits, infinities and NaN in turn; an even and an odd seed give every pair
 * - `'extreme'`: complex numbers whose parts are huge, tiny or ordinary; 576 of them hold every pair of parts
 * - `[low, high]`: uniform, with both ends
 */
function sample(dtype, shape, { values = 'mixed', layout = 'contiguous', seed } = {}) {
  const kind = Array.isArray(values) ? `(${values})` : `'${values}'`;
  return new ArrayArgument((place) => `draw('${dtype}', [${shape}], ${kind}, ${seed ?? place})`, layout);
}

/** The array, of any dtype, that a Python expression gives. */
const py = (source, { layout = 'contiguous' } = {}) => new ArrayArgument(() => source, layout);

/** An argument that is `value` in JavaScript and the expression `source` in Python. */
const spelled = (value, source) => new SpelledArgument(value, source);

/** A number, or nested arrays of numbers, that must be floats in Python even where they are whole. */
function floats(value) {
  const source = (x) => (Array.isArray(x) ? `[${x.map(source)}]` : `float('${Object.is(x, -0) ? '-0' : x}')`);
  return spelled(value, source(value));
}

/** Every way to take one item from each list. */
const grid = (...lists) => lists.reduce((rows, list) => rows.flatMap((row) => list.map((x) => [...row, x])), [[]]);

/** A sample for every dtype, shape and layout. */
function samples({ dtypes = NUMERIC, shapes = [[5, 19]], layouts = ['contiguous'], ...options } = {}) {
  return grid(dtypes, shapes, layouts).map(([dtype, shape, layout]) => sample(dtype, shape, { layout, ...options }));
}

function mapArguments(value, change) {
  if (value instanceof ArrayArgument || value instanceof SpelledArgument) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapArguments(item, change));
  return value?.constructor === Object ? mapValues(value, (item) => mapArguments(item, change)) : value;
}

/** The arguments of a case for each side, and the tensors among JavaScript's. */
function build(args) {
  let place = 0;
  const forPython = mapArguments(args, (arg) => (arg instanceof ArrayArgument ? arg.at(place++) : arg));
  const tensors = [];
  const forJs = mapArguments(forPython, (arg) => {
    if (arg instanceof SpelledArgument) return arg.value;
    tensors.push(arg.tensor());
    return tensors.at(-1);
  });
  return { forPython, forJs, tensors };
}

module.exports = {
  build,
  vocabulary: {
    ...{ LAYOUTS, WRITABLE_LAYOUTS, LENGTHS, DEGENERATE_SHAPES, LARGE_SHAPE, SPECIAL_SHAPE },
    ...{ sample, samples, py, spelled, floats, grid },
  },
};
