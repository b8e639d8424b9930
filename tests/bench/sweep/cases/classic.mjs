// Older and smaller NumPy functions that ports meet, and the three of nd.linalg that are SciPy's.
import { each, pair } from '../notation.mjs';

const scipy = (call) => `scipy.linalg.${call}`;

export const inputs = {
  monic: 'nd.concatenate([nd.ones(1), nd.divide(perFeature, features)])',
  numerals: { js: "v.tolist().join(' ')", py: "' '.join(map(str, v.tolist()))" },
};

export const cases = [
  ...each('fabs i0 ediff1d sortComplex asarrayChkfinite', 'signed'),
  ...each('iscomplex isreal realIfClose iscomplexobj isrealobj', 'z'),
  ...each('iscomplex isreal', 'x'),
  ...each('ndim shape size isscalar isfortran asfortranarray', 'm'),
  ...each('trilIndicesFrom triuIndicesFrom diagIndicesFrom', 'm'),
  'nd.nancumprod(nearOne)',
  'nd.arrayEquiv(m, v)',
  'nd.mayShareMemory(x, y)',
  'nd.rollaxis(cube, 2)',
  'nd.histogramdd(cube.reshape([-1, 4]), 5)',
  'nd.maskIndices(side, nd.triu)',
  'nd.applyOverAxes(nd.sum, triples, [0, 2])',
  "nd.fromstring(numerals, { sep: ' ' })",
  "nd.fromiter(list, 'float64')",
  pair('nd.fromfunction((i, j) => i.add(j), [side, side])', 'np.fromfunction(lambda i, j: i + j, (side, side))'),
  pair('nd.piecewise(x, [mask], [nd.sqrt, 2])', 'np.piecewise(x, [mask], [np.sqrt, 2])'),
  pair('nd.vectorize((p, q) => (p > q ? p : q))(x, y)', 'np.vectorize(lambda p, q: p if p > q else q)(x, y)'),
  pair("nd.issubdtype('float32', 'floating')", 'np.issubdtype(np.float32, np.floating)'),
  pair('nd.minScalarType(300)', 'np.min_scalar_type(300).name'),

  'nd.poly(perFeature)',
  ...each('polyadd polysub polymul', 'x, perFeature'),
  'nd.polydiv(v, monic)',
  ...each('polyder polyint', 'x'),

  ...each('arrayRepr arrayStr', 'm'),
  'nd.binaryRepr(-12345, 32)',
  'nd.baseRepr(123456789, 36)',
  ...each('formatFloatPositional formatFloatScientific', '123.456789'),
  ...each('formatFloatPositional formatFloatScientific', '123.456789, 3'),

  ...['square', 'batch'].map((a) => pair(`nd.linalg.lu(${a})`, scipy(`lu(${a})`))),
  pair('nd.linalg.solveTriangular(square, rhs)', scipy('solve_triangular(square, rhs)')),
  pair('nd.linalg.solveTriangular(square, definite)', scipy('solve_triangular(square, definite)')),
  pair('nd.linalg.expm(square)', scipy('expm(square)')),
  pair('nd.linalg.expm(batch)', scipy('expm(batch)')),
];

export const withoutCase = {
  'it changes or reports a setting': 'getPrintoptions printoptions',
  'it only starts an iteration, whose steps are the host language': 'ndindex ndenumerate',
};
