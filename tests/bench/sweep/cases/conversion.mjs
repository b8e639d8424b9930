import { each, pair } from '../notation.mjs';

export const cases = [
  'nd.array(list)',
  'nd.array(m)',
  'v.tolist()',
  'x.tobytes()',
  // NumPy would make a view of the bytes, which a tensor in the wasm heap cannot be.
  pair('nd.frombuffer(bytes)', 'np.frombuffer(bytes).copy()'),
  pair('nd.serializeNpy(m)', 'npy_bytes(m)'),
  pair('nd.parseNpy(npy)', 'np.load(BytesIO(npy))'),
  'nd.array2string(m)',
  'nd.sharesMemory(x, y)',
  'nd.broadcastShapes([4, 1], [3])',
  ...each('canCast promoteTypes resultType', "'int32', 'float32'"),
  pair("nd.isdtype('int32', 'integral')", "np.isdtype(np.int32, 'integral')"),
  "nd.finfo('float64').eps",
  "nd.iinfo('int32').max",
];
