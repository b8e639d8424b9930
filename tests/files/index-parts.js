// Random parts of an index, of every kind, for axes of a few elements.
const fc = require('fast-check');

const bound = fc.option(fc.integer({ min: -8, max: 8 }), { nil: '' });
const position = fc.integer({ min: -3, max: 3 });
const indexPart = fc.oneof(
  position,
  fc.tuple(bound, bound, fc.constantFrom('', 2, -1, -3)).map((bounds) => bounds.join(':')),
  fc.constantFrom(
    ':',
    '...',
    null,
    true,
    [[0], [1]],
    [true, false, true],
    [
      [true, false, true],
      [false, false, true],
      [true, true, false],
    ],
  ),
  fc.array(position, { minLength: 1, maxLength: 3 }),
);

module.exports = { indexPart };
