const fc = require('fast-check');
const nd = require('ndwasm');
const { expectMatch, sample, LAYOUTS, TYPICAL } = require('../../oracle');
const { holds } = require('../../support/properties');

const shapes = fc.array(fc.constantFrom(0, 1, 2, 2, 3, 3, 4, 5, 5, 17), { maxLength: 4 });

/** A shape that broadcasts to `full`, or now and then one that may not. */
function partOf(full) {
  const kept = fc.tuple(...full.map((length) => fc.constantFrom(length, length, 1)));
  const fitting = fc.tuple(kept, fc.nat(full.length)).map(([shape, dropped]) => shape.slice(dropped));
  return fc.oneof({ arbitrary: fitting, weight: 9 }, { arbitrary: shapes, weight: 1 });
}

const tensorOf = (shape) =>
  fc
    .tuple(fc.constantFrom(...TYPICAL), shape, fc.constantFrom(...LAYOUTS))
    .map(([dtype, lengths, layout]) => sample(dtype, lengths, { layout, values: 'whole' }));
const several = (count, make) => shapes.chain((full) => fc.tuple(...Array.from({ length: count }, () => make(full))));
const operands = (count) => several(count, (full) => tensorOf(partOf(full)));

test('broadcastShapes', () =>
  holds(several(3, partOf), (args) => expectMatch(nd.broadcastShapes, 'np.broadcast_shapes', args)));

test('broadcastTo', () => {
  const cases = shapes.chain((full) => fc.tuple(tensorOf(partOf(full)), fc.constant(full)));
  holds(cases, (args) => expectMatch(nd.broadcastTo, 'np.broadcast_to', args));
});

test('two operands', () => holds(operands(2), (args) => expectMatch(nd.add, 'np.add', args)));

test('three operands', () => holds(operands(3), (args) => expectMatch(nd.where, 'np.where', args, { widen: false })));

test('a reduction over any axes of any view', () => {
  const cases = shapes.chain((shape) => {
    const axis = fc.shuffledSubarray(shape.map((_, i) => i));
    return fc.tuple(
      tensorOf(fc.constant(shape)),
      fc.record({ axis, keepdims: fc.boolean() }, { noNullPrototype: true }),
    );
  });
  holds(cases, (args) => expectMatch(nd.sum, 'np.sum', args));
});
