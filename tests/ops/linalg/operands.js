// Inputs that the tests of products and of nd.linalg share.
const { callPython, sample, py, grid, fromFile } = require('../../oracle');

const inPython = (name) => fromFile(`${__dirname}/reference.py`, name);

/** Shapes written as '2x3 3', with '()' for a scalar's. */
const shapesOf = (text) => text.split(' ').map((shape) => (shape === '()' ? [] : shape.split('x').map(Number)));

/** A case for each dtype and each row, which is the operands' shapes and then any further arguments. */
function operands(dtypes, rows, options) {
  return grid(dtypes, rows).map(([dtype, row]) => {
    const [shapes, ...rest] = [row].flat();
    return [...shapesOf(shapes).map((shape) => sample(dtype, shape, options)), ...rest];
  });
}

/** A stack of matrices of one of the kinds in reference.py. */
const matrices = (kind, dtype, shape, options) =>
  py(`${inPython('matrices')}('${kind}', '${dtype}', [${shapesOf(shape)}])`, options);

/** The same for every kind, dtype and shape. */
const everyMatrix = (kinds, dtypes, shapes, options) =>
  grid(kinds, dtypes, shapes).map((row) => matrices(...row, options));

/** The options of a row that compares eigenvalues or roots, whose order is not defined. */
const inAnyOrder = (js, python) => ({
  js: (input) => callPython(inPython('in_order'), js(input)),
  python: `lambda a: ${inPython('in_order')}(${python}(a))`,
});

/** The two types that the decompositions compute in. */
const DOUBLES = ['float64', 'complex128'];

module.exports = { inPython, operands, matrices, everyMatrix, inAnyOrder, DOUBLES };
