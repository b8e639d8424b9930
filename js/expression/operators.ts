// Python's operators: how tightly each binds, and the function that it stands for on tensors.

export interface BinaryOperator {
  name: string;
  precedence: number;
}

/** From the loosest to the tightest. */
const LEVELS: Record<string, string>[] = [
  { '<': 'less', '<=': 'lessEqual', '>': 'greater', '>=': 'greaterEqual', '==': 'equal', '!=': 'notEqual' },
  { '|': 'bitwiseOr' },
  { '^': 'bitwiseXor' },
  { '&': 'bitwiseAnd' },
  { '<<': 'leftShift', '>>': 'rightShift' },
  { '+': 'add', '-': 'subtract' },
  { '*': 'multiply', '@': 'matmul', '/': 'divide', '//': 'floorDivide', '%': 'remainder' },
  { '**': 'power' },
];

export const COMPARISON = 0;
/** The bitwise operators lie between comparisons and sums. */
export const SUM = LEVELS.findIndex((level) => '+' in level);
/** The operand of a unary operator may be a power, and nothing looser. */
export const UNARY = LEVELS.length - 1;

export const BINARY_OPERATORS = new Map(
  LEVELS.flatMap((level, precedence) =>
    Object.entries(level).map(([sign, name]): [string, BinaryOperator] => [sign, { name, precedence }]),
  ),
);

export const UNARY_OPERATORS = new Map(Object.entries({ '-': 'negative', '+': 'positive', '~': 'invert' }));
