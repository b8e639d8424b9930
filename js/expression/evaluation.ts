// Walks the tree of an expression, in Python's order.
import { requireTensor } from '../core/binding';
import { Tensor } from '../core/tensor';
import { fail } from '../runtime/failure';
import { ArrayFunction, arrayFunction, camelCase, methodNamed, remembering } from './array-functions';
import { Calls, type Options, Pending } from './fusion';
import { attributeOf, globalNamed } from './names';
import { BINARY_OPERATORS, UNARY_OPERATORS } from './operators';
import type { Node } from './parser';
import { pythonAbs, pythonBinary, pythonUnary } from './python-arithmetic';
import { assign, select, subscriptOf, toIndex } from './subscripts';
import {
  asarray,
  copyOf,
  describeValue,
  ELLIPSIS,
  Entity,
  fromVariable,
  isFromArray,
  isScalar,
  itemsOf,
  Sequence,
  Slice,
  toArgument,
  type Value,
} from './values';

type Operand = Value | Pending;

/** What a value is wanted for. A result or an index keeps int32 counts, and an operand of a step may be pending. */
const [RESULT, ARGUMENT, STEP] = [0, 1, 2];

/** NumPy's keywords that are not ours in camelCase. */
const KEYWORDS = new Map(Object.entries({ a_min: 'min', a_max: 'max', N: 'n', M: 'm' }));
const keywordNamed = remembering((name) =>
  // Assigning this one would set the prototype of the options.
  name === '__proto__' ? fail(TypeError, `unknown option "${name}"`) : (KEYWORDS.get(name) ?? camelCase(name)),
);

const isArray = (value: Operand): boolean =>
  value instanceof Tensor || value instanceof Pending || Array.isArray(value);

function functionOf(operator: Node): ArrayFunction {
  const { kind, text } = operator;
  operator.prepared ??= arrayFunction(kind === 'unary' ? UNARY_OPERATORS.get(text)! : BINARY_OPERATORS.get(text)!.name);
  return operator.prepared as ArrayFunction;
}

/** Converts the value of a node, which for a constant is done only once. */
function prepared<T>(node: Node, value: Value, convert: (value: Value) => T): T {
  return node.isConstant ? ((node.prepared ??= convert(value)) as T) : convert(value);
}

/** Beside a tensor a whole number is a Python int too, and it is quicker to pass than a bigint. */
function toWeak(value: Value): unknown {
  const number = typeof value === 'bigint' ? Number(value) : NaN;
  return Number.isSafeInteger(number) ? number : toArgument(value);
}

const toOperand = (node: Node, value: Operand): unknown =>
  value instanceof Tensor || value instanceof Pending ? value : prepared(node, value, toWeak);

/** Without `np.`, Python has functions of these names too. Undefined wherever NumPy's serves. */
function asPythonBuiltin(name: string, args: Operand[]): Value | undefined {
  const first = args[0];
  // Python's result stays a weak scalar.
  if (name === 'abs' && args.length === 1 && isScalar(first)) return pythonAbs(first);
  // NumPy's would take the second argument for an axis, and `max(-1, 0)` would be -1.
  const isComparison = (name === 'max' || name === 'min') && args.length > 1;
  if (isComparison && (isScalar(first) || (first instanceof Tensor && first.ndim === 0))) {
    fail(TypeError, `${name} is NumPy's, whose second argument is an axis; use ${name}imum to compare two values`);
  }
  return undefined;
}

export class Evaluation extends Calls {
  /** The first argument of the last call that returned nothing, and so changed it in place. */
  changed: unknown;

  constructor(
    private readonly variables: object,
    private readonly interpolated: readonly unknown[],
  ) {
    super();
  }

  value(node: Node, use = RESULT): Value {
    return this.operand(node, use) as Value;
  }

  private operand(node: Node, use: number): Operand {
    if (!node.isConstant) return this.compute(node, use);
    return node.value !== undefined ? node.value : (node.value = this.compute(node, use) as Value);
  }

  private compute(node: Node, use: number): Operand {
    const { parts, text } = node;
    const partUse = use === RESULT ? RESULT : ARGUMENT;
    switch (node.kind) {
      case 'placeholder':
        this.at = node.at;
        return fromVariable(this.interpolated[node.value as number], 'the value');
      case 'name':
        this.at = node.at;
        return this.lookUp(text);
      case 'unary': {
        const a = this.operand(parts[0], STEP);
        this.at = node.at;
        if (!isArray(a)) return pythonUnary(text, a as Value);
        return this.make(functionOf(node), [a], undefined, use === STEP) as Operand;
      }
      case 'binary': {
        const operandUse = text === '@' ? ARGUMENT : STEP;
        const a = this.operand(parts[0], operandUse);
        const b = this.operand(parts[1], operandUse);
        this.at = node.at;
        return isArray(a) || isArray(b) ? this.operate(node, a, b, use) : pythonBinary(text, a as Value, b as Value);
      }
      case 'slice':
        return new Slice(this.items(parts, RESULT));
      case 'attribute':
        return this.attribute(node, this.value(parts[0], partUse));
      case 'subscript': {
        const object = this.value(parts[0], partUse);
        const found = this.subscript(node, object, this.value(parts[1]));
        return object instanceof ArrayFunction ? this.counted(object, found, use) : found;
      }
      case 'call':
        return this.call(node, use);
      case 'assignment':
        return this.assign(node);
      default:
        return new Sequence(this.items(parts, partUse), node.kind === 'tuple');
    }
  }

  private lookUp(name: string): Value {
    if (Object.hasOwn(this.variables, name)) return fromVariable(this.variables[name as keyof object], name);
    const found = globalNamed(name);
    return found !== undefined ? found : fail(ReferenceError, `${name} is neither a variable nor a name of NumPy`);
  }

  private items(nodes: Node[], use: number): Value[] {
    const items: Value[] = [];
    for (const node of nodes) this.addItem(items, node, use);
    return items;
  }

  private addItem(items: Operand[], node: Node, use: number): void {
    if (node.kind !== 'starred') return void items.push(this.operand(node, use));
    const unpacked = this.value(node.parts[0], ARGUMENT);
    this.at = node.at;
    items.push(...itemsOf(unpacked, items.length));
  }

  private attribute({ at, text }: Node, object: Value): Value {
    this.at = at;
    return attributeOf(Array.isArray(object) ? copyOf(object) : object, text);
  }

  private operate(node: Node, a: Operand, b: Operand, use: number, options?: Options): Operand {
    if (node.text === '+' && (a instanceof Sequence ? isFromArray(b) : b instanceof Sequence && isFromArray(a))) {
      fail(TypeError, 'an array and a tuple or list could be joined or added: write (*array, 3), or np.array(array) +');
    }
    // NumPy's operator does this too, and for bools the dtype shows it.
    if (node.text === '**' && b === 2n)
      return this.make(arrayFunction('square'), [a], options, use === STEP) as Operand;
    const operands = [toOperand(node.parts[0], a), toOperand(node.parts[1], b)];
    return this.make(functionOf(node), operands, options, use === STEP) as Operand;
  }

  private subscript({ at, parts }: Node, object: Value, index: Value): Value {
    this.at = at;
    return object instanceof Tensor ? select(object, prepared(parts[1], index, toIndex)) : subscriptOf(object, index);
  }

  private counted(callee: ArrayFunction, result: Value, use: number): Value {
    return use !== RESULT && callee.widenCounts ? callee.widenCounts(result) : result;
  }

  /** What a call calls. For a method, the tensor becomes the first of `args`. */
  private callee(node: Node, args: Operand[]): Value {
    if (node.kind !== 'attribute') return this.value(node, ARGUMENT);
    const method = methodNamed(node.text);
    const object = this.operand(node.parts[0], method?.step ? STEP : ARGUMENT);
    if (method === undefined || !(isArray(object) || isScalar(object))) return this.attribute(node, object as Value);
    this.at = node.at;
    if (isScalar(object)) args.push(asarray(toArgument(object)));
    else args.push(Array.isArray(object) ? copyOf(object) : object);
    return method;
  }

  private call({ at, parts }: Node, use: number): Operand {
    const values: Operand[] = [];
    const callee = this.callee(parts[0], values);
    const isArrayFunction = callee instanceof ArrayFunction;
    let options: Options;
    for (let i = 1; i < parts.length; i++) {
      const part = parts[i];
      if (part.kind !== 'keyword') this.addItem(values, part, isArrayFunction && callee.step ? STEP : ARGUMENT);
      else (options ??= {})[keywordNamed(part.text)!] = toArgument(this.value(part.parts[0], ARGUMENT));
    }
    this.at = at;
    if (!isArrayFunction) {
      if (!(callee instanceof Entity && callee.call)) fail(TypeError, `${describeValue(callee)} cannot be called`);
      if (options || values.length !== 1) fail(TypeError, `${callee.name} takes one positional argument`);
      return callee.call(values[0] as Value);
    }
    const builtin = parts[0].kind === 'name' ? asPythonBuiltin(callee.name, values) : undefined;
    if (builtin !== undefined) return builtin;

    const args = values.map((value) => (value instanceof Pending ? value : callee.convert(value)));
    const result = this.make(callee, args, options, use === STEP);
    if (result === undefined) this.changed = args[0];
    return result instanceof Pending ? result : this.counted(callee, callee.interpret(result, args), use);
  }

  /** Gives the tensor that it changed. */
  private assign(node: Node): Tensor {
    const [target, source] = node.parts;
    const isPlain = node.text === '';
    // Python evaluates the right side of `=` first, and that of `+=` last.
    let value = isPlain ? this.value(source) : null;
    const isWhole = target.kind !== 'subscript';
    const tensor = this.value(isWhole ? target : target.parts[0]);
    const subscript = isWhole ? ELLIPSIS : this.value(target.parts[1]);
    this.at = target.at;
    requireTensor('the target of an assignment', tensor);
    const index = isWhole ? undefined : prepared(target.parts[1], subscript, toIndex);
    if (!isPlain) {
      const selected = index === undefined ? tensor : select(tensor, index);
      const isView = selected.storage === tensor.storage;
      const operand = this.value(source, ARGUMENT);
      this.at = node.at;
      // A single element is a scalar in NumPy, so its sum may have another dtype.
      const options = isView || selected.ndim > 0 ? { out: selected } : undefined;
      value = this.operate(node, selected, operand, ARGUMENT, options) as Tensor;
      if (isView) return tensor;
    }
    this.at = node.at;
    assign(tensor, index!, value);
    return tensor;
  }
}
