// Inputs in every layout, for the tests of functions that move elements.
const { LAYOUTS, WRITABLE_LAYOUTS, py, sample, samples, spelled } = require('../oracle');

const EVERY_SIZE = ['uint8', 'float16', 'int32', 'float64', 'complex128'];

/** Tensors in every layout, for functions that only move elements. */
const views = (...shapes) => samples({ dtypes: ['int16'], shapes, layouts: LAYOUTS });
const writable = (...shapes) => samples({ dtypes: ['int32'], shapes, layouts: WRITABLE_LAYOUTS });
const plain = (...shapes) => samples({ dtypes: ['float32'], shapes });
const ofEverySize = (...shapes) => samples({ dtypes: EVERY_SIZE, shapes });

const positions = (shape, low, high, dtype = 'int32') => sample(dtype, shape, { values: [low, high] });
const mask = (shape, layout) => sample('bool', shape, { layout });

/** An array that Python gets as a list, where a tuple would mean something else. */
const list = (value) =>
  spelled(
    value,
    JSON.stringify(value).replace(/true|false/g, (s) => (s === 'true' ? 'True' : 'False')),
  );

/** Matrices of two by three. */
const NONNUMERIC = [
  py('np.array([["a", "", "ccc"], ["", "ee", "f"]])'),
  py('np.array([[b"a", b"", b"ccccc"], [b"", b"ee", b"f"]])', { layout: 'stepped' }),
  py('np.arange(6).reshape(2, 3).astype("datetime64[s]")', { layout: 'transposed' }),
  py('np.array([(i % 2, -0.0 if i < 3 else i) for i in range(6)], "u1,f8").reshape(2, 3)'),
];

module.exports = { NONNUMERIC, views, writable, plain, ofEverySize, positions, mask, list };
