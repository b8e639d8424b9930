// Matches positional arguments and a trailing options object to the parameters of an export.
import type { Export } from '../runtime/exports';
import { describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { isComplex } from './dtypes';
import { Tensor } from './tensor';

export function isOptions(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value instanceof Tensor || Array.isArray(value)) return false;
  return classOf(value) === 'Object' && !isComplex(value);
}

/** Says what to do with another library's tensor, such as `{ data, dims }`. */
function refuseForeignTensor(value: object): void {
  if ('data' in value && ('dims' in value || 'shape' in value)) {
    fail(TypeError, 'an object with data and a shape is not a tensor; make one of it with fromObject');
  }
}

/** The usual slips in a call of `array`, both of which would fail anyway. */
export function refuseSlipsOfArray(source: unknown, dtype: unknown): void {
  if (typeof dtype === 'string' && isOptions(source)) refuseForeignTensor(source);
  if (Array.isArray(dtype) && dtype.every((length) => typeof length === 'number')) {
    fail(TypeError, `the second argument is a dtype, not a shape; use array(data).reshape([${dtype.join(', ')}])`);
  }
}

function addKeywords({ names, rest }: Export, values: unknown[], options: Record<string, unknown>): void {
  for (const key of Object.keys(options)) {
    const index = names.indexOf(key);
    if (index < 0 || index === rest) {
      refuseForeignTensor(options);
      const known = names.filter((_, i) => i >= values.length && i !== rest);
      fail(TypeError, `unknown option ${JSON.stringify(key)}; it takes ${known.join(', ') || 'no more'}`);
    }
    if (options[key] === undefined) continue;
    if (values[index] !== undefined) fail(TypeError, `${key} was given twice`);
    values[index] = options[key];
  }
}

/** The value of each parameter, or undefined where it was left out. It may change and return `args`. */
export function bind(target: Export, args: unknown[]): unknown[] {
  if (target.isInPlace) requireTensor('the first argument', args[0]);
  const options = args.length > 0 && isOptions(args[args.length - 1]) ? (args.pop() as Record<string, unknown>) : null;
  const { rest, names, out } = target;
  if (rest >= 0) args[rest] = args.splice(rest);
  else if (args.length > names.length && args.slice(names.length).some((value) => value !== undefined)) {
    fail(TypeError, `too many arguments: none follows ${names.at(-1)}`);
  }
  if (options !== null) addKeywords(target, args, options);
  if (out >= 0 && out < args.length) checkOut(args[out], target.listDepths[out]);
  return args;
}

/** Anything else would become a temporary tensor, and what is written to it would be lost. */
export function requireTensor(name: string, value: unknown): asserts value is Tensor {
  if (!(value instanceof Tensor)) fail(TypeError, `${name} must be a tensor, got ${describe(value)}`);
}

function checkOut(out: unknown, listDepth: number): void {
  if (listDepth > 0 && Array.isArray(out)) for (const each of out) checkOut(each, listDepth - 1);
  else if (out !== undefined && out !== null) requireTensor('out', out);
}
