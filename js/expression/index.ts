import { indexTuple } from '../core/index-tuples';
import { named } from '../core/native';
import { type Collection, collectInto, isInScope, Tensor } from '../core/tensor';
import type { TensorLike } from '../core/types';
import { OverflowError } from '../runtime/errors';
import { describe, enter, fail, leave } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { Evaluation } from './evaluation';
import { failSyntax, withMark } from './marks';
import { type Expression, parse } from './parser';
import { PLACEHOLDER } from './tokens';
import { asarray, releaseCopy, Sequence, toArgument, type Value } from './values';

/** What an expression takes from JavaScript. A number is always a Python float, a bigint an int, and null is `None`. */
export type Variable = TensorLike | null;

const MOST_CACHED = 256;
const byText = new Map<string, Expression>();
/** Each place in a program that has a template passes the same array every time, so the text need not be joined. */
const byTemplate = new WeakMap<object, Expression>();

function parsed(text: string): Expression {
  let expression = byText.get(text);
  if (expression === undefined) {
    byText.set(text, (expression = parse(text)));
    if (byText.size > MOST_CACHED) byText.delete(byText.keys().next().value!);
  }
  return expression;
}

function parsedTemplate(strings: TemplateStringsArray): Expression {
  if (!Array.isArray(strings?.raw)) fail(TypeError, 'write it as a tag, nd.expr`...`, or pass the text to evaluate');
  const expression = parsed(strings.raw.join(PLACEHOLDER));
  byTemplate.set(strings, expression);
  return expression;
}

const holdsTensor = (value: Value): boolean =>
  value instanceof Tensor || (value instanceof Sequence && value.items.some(holdsTensor));

/** A tensor, or an array for a tuple or a list of tensors. `kept` receives the tensors in it. */
function toResult(value: Value, kept: Tensor[]): unknown {
  if (value instanceof Sequence && (value.isTuple || holdsTensor(value))) {
    const items = value.items.map((item) => toResult(item, kept));
    // As in Python, a tuple that is passed to `get` has an index for each axis.
    return named(value.isTuple ? indexTuple(items) : items, value.names);
  }
  if (value === null) fail(TypeError, 'the result is None');
  if (typeof value === 'bigint' && (value < -(2n ** 63n) || value >= 2n ** 64n)) {
    fail(OverflowError, 'the result does not fit in 64 bits; make it a float');
  }
  const tensor = value instanceof Tensor ? value : asarray(toArgument(value));
  releaseCopy(tensor);
  kept.push(tensor);
  return tensor;
}

function run({ text, root, placeholders }: Expression, variables: object, interpolated: readonly unknown[]): Tensor {
  if (placeholders !== interpolated.length) {
    failSyntax('a ${} can only stand for a value of a template, outside strings', text, text.indexOf(PLACEHOLDER));
  }
  const evaluation = new Evaluation(variables, interpolated);
  // With its recipe, a result that the caller abandons can be dropped as cheaply as that of a plain call.
  const made: Collection = [];
  made.keepsRecipes = !isInScope();
  const kept: Tensor[] = [];
  const outer = collectInto(made);
  try {
    return toResult(evaluation.value(root) ?? (evaluation.changed as Tensor) ?? null, kept) as Tensor;
  } catch (error) {
    kept.length = 0;
    throw withMark(error, text, evaluation.at);
  } finally {
    collectInto(outer);
    for (const tensor of made) {
      if (kept.includes(tensor)) outer?.push(tensor);
      else tensor.dispose();
    }
  }
}

const NO_VARIABLES = {};

/**
 * Computes a formula in Python's syntax, with NumPy's names, on the values that are interpolated. The text is parsed
 * and never run as JavaScript. A tuple comes back as an array of tensors, to be destructured.
 * @example nd.expr`(${nd.array([100, 200], 'uint8')} - 127.0) / 2` // [-13.5, 36.5]
 */
export function expr(strings: TemplateStringsArray, ...values: Variable[]): Tensor {
  const outer = enter('expr');
  try {
    return run(byTemplate.get(strings) ?? parsedTemplate(strings), NO_VARIABLES, values);
  } finally {
    leave(outer);
  }
}

/**
 * Like `expr`, for a text with named variables. The text can reach only those and the array functions, so a user may
 * have typed it.
 * @example nd.evaluate('a[::-1] - a.mean()', { a: [1, 2, 6] }) // [3, -1, -2]
 */
export function evaluate<V extends { [Name in keyof V]: Variable }>(text: string, variables?: V): Tensor {
  const outer = enter('evaluate');
  try {
    if (typeof text !== 'string') fail(TypeError, `the text must be a string, got ${describe(text)}`);
    if (variables !== undefined && (classOf(variables) !== 'Object' || variables instanceof Tensor)) {
      fail(TypeError, `the variables must be an object such as { a }, got ${describe(variables)}`);
    }
    return run(parsed(text), variables ?? NO_VARIABLES, []);
  } finally {
    leave(outer);
  }
}
