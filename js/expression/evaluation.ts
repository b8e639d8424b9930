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
import { setSubscript, subscriptOf } from './subscripts';
import {
  asarray,
  copyOf,
  describeValue,
  Entity,
  fromVariable,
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
const keywordNamed = remembering((name) => KEYWORDS.get(name) ?? camelCase(name));

const isArray = (value: Operand): boolean =>
  value instanceof Tensor || value instanceof Pending || Array.isArray(value);

/** Beside a tensor a whole number is a Python int too, and it is quicker to pass than a bigint. */
function toOperand(value: Operand): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return value instanceof Pending ? value : toArgument(value);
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
        return this.make(arrayFunction(UNARY_OPERATORS.get(text)!), [a], undefined, use === STEP) as Operand;
      }
      case 'binary': {
        const operandUse = text === '@' ? ARGUMENT : STEP;
        const a = this.operand(parts[0], operandUse);
        const b = this.operand(parts[1], operandUse);
        this.at = node.at;
        return isArray(a) || isArray(b) ? this.operate(text, a, b, use) : pythonBinary(text, a as Value, b as Value);
      }
      case 'slice':
        return new Slice(this.items(parts, RESULT));
      case 'attribute':
        return this.attribute(node, this.value(parts[0], partUse));
      case 'subscript': {
        const object = this.value(parts[0], partUse);
        const index = this.value(parts[1]);
        this.at = node.at;
        const found = subscriptOf(object, index);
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

  private operate(sign: string, a: Operand, b: Operand, use: number, options?: Options): Operand {
    // NumPy's operator does this too, and for bools the dtype shows it.
    const isSquare = sign === '**' && b === 2n;
    const callee = arrayFunction(isSquare ? 'square' : BINARY_OPERATORS.get(sign)!.name);
    return this.make(callee, isSquare ? [a] : [toOperand(a), toOperand(b)], options, use === STEP) as Operand;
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
    // Without `np.` this is Python's own, whose result stays a weak scalar.
    const isPythonAbs = parts[0].kind === 'name' && parts[0].text === 'abs' && values.length === 1;
    if (isPythonAbs && isScalar(values[0])) return pythonAbs(values[0]);

    const args = values.map((value) => (value instanceof Pending ? value : callee.convert(value)));
    const result = this.make(callee, args, options, use === STEP);
    if (result === undefined) this.changed = args[0];
    return result instanceof Pending ? result : this.counted(callee, callee.interpret(result, args), use);
  }

  /** Gives the tensor that it changed. */
  private assign({ at, text: sign, parts: [target, source] }: Node): Value {
    const assigned = sign === '' ? this.value(source) : null;
    const isWhole = target.kind !== 'subscript';
    const tensor = this.value(isWhole ? target : target.parts[0]);
    const index = isWhole ? null : this.value(target.parts[1]);
    this.at = target.at;
    requireTensor('the target of an assignment', tensor);
    const selected = isWhole || sign === '' ? tensor : (subscriptOf(tensor, index) as Tensor);
    const operand = sign === '' ? null : this.value(source, ARGUMENT);
    this.at = at;
    if (sign === '') setSubscript(tensor, index, assigned);
    else if (selected.storage === tensor.storage) this.operate(sign, selected, operand, ARGUMENT, { out: selected });
    else {
      // The selection is a copy. A single element is a scalar in NumPy, so its sum may have another dtype.
      const options = selected.ndim > 0 ? { out: selected } : undefined;
      setSubscript(tensor, index, this.operate(sign, selected, operand, ARGUMENT, options) as Tensor);
    }
    return tensor;
  }
}
