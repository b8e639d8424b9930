const { matchesNumpy, STANDARD, TYPICAL } = require('../../oracle');
const { operands } = require('./operands');

// Sums of small whole numbers are exact in any order.
const WHOLE = { values: 'whole' };
const EXACT = { ignore: 'zeroSign' };
const FEW = ['int32', 'float32', 'complex128'];

matchesNumpy('linalg.cross', operands(FEW, ['4x3 3', ['3x4 3x4', { axis: 0 }], '2 2'], WHOLE), EXACT);
matchesNumpy('linalg.outer', operands(TYPICAL, ['3 4', '0 2', '2x2 3', '() 3'], WHOLE), EXACT);
matchesNumpy(
  'linalg.trace',
  operands(STANDARD, ['2x3x4', ['2x3x4', { offset: 2, dtype: 'complex128' }], '3'], WHOLE),
  EXACT,
);
matchesNumpy('linalg.diagonal', operands(TYPICAL, ['2x3x4', ['2x3x4', { offset: -1 }], '0x2', '3']));
