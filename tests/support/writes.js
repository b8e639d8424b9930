const nd = require('ndwasm');

const everywhere = (t) => nd.ones(t.shape, 'bool');

/** Each way to change a tensor in place. All change one that has one axis, and holds falling floats and a last NaN. */
const WRITES = [
  ['fill', (t) => t.fill(0)],
  ['set on a view', (t) => t.get('1:').set(0, 0)],
  ['set through a list', (t) => t.set([0, 1], 0)],
  ['set through a mask', (t) => t.set(everywhere(t), 0)],
  ['out of a ufunc', (t) => t.add(1, { out: t })],
  ['out of a reduction', (t) => nd.sum(nd.ones([2, t.size]), { axis: 0, out: t })],
  ['out of matmul', (t) => nd.matmul(nd.ones([t.size, 2]), [1, 2], { out: t })],
  ['out of cumsum', (t) => nd.cumsum(nd.ones(t.shape), { out: t })],
  ['out of clip', (t) => t.clip(0, 1, { out: t })],
  ['out of take', (t) => nd.take([7], nd.zeros(t.shape, 'int32'), { out: t })],
  ['out of concatenate', (t) => nd.concatenate([nd.ones(t.shape)], { out: t })],
  ['outs of modf', (t) => nd.modf(nd.ones(t.shape), { out: [t, nd.zeros(t.shape)] })],
  ['put', (t) => t.put(0, 0)],
  ['putAlongAxis', (t) => nd.putAlongAxis(t, [0], 0, 0)],
  ['putmask', (t) => nd.putmask(t, everywhere(t), 0)],
  ['place', (t) => nd.place(t, everywhere(t), 0)],
  ['copyto', (t) => nd.copyto(t, 0)],
  ['fillDiagonal', (t) => nd.fillDiagonal(t.reshape([2, -1]), 0)],
  ['add.at', (t) => nd.add.at(t, 0, 1)],
  ['sort', (t) => t.sort()],
  ['partition', (t) => t.partition(0)],
  ['shuffle', (t) => nd.random.defaultRng(1).shuffle(t)],
  ['nanToNum', (t) => t.nanToNum({ copy: false })],
  ['withData', (t) => t.withData((data) => data.fill(0))],
];

/** The values for such a tensor, of an even length. */
const valuesToChange = (length) => Array.from({ length }, (_, i) => (i < length - 1 ? length - i : NaN));

module.exports = { WRITES, valuesToChange };
