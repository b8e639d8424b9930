// Calling a JavaScript function for each element of some tensors.
import { requireFunction } from '../../core/arguments';
import type { Tensor } from '../../core/tensor';
import { itemsOf } from '../../core/to-js';
import type { DTypeLike, TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, checkOptions, fail } from '../../runtime/failure';
import { array, asarray } from '../creation/creation';
import { broadcastShapes, broadcastTo } from '../shape/views';

export interface VectorizeOptions {
  /** The dtype of the result, or of each of several. By default, what `array` makes of the function's results. */
  otypes?: DTypeLike | readonly DTypeLike[] | null;
  /** The positions of arguments that the function gets as they are. */
  excluded?: readonly number[] | null;
  /** Such as `'(n),(n)->()'`: the last axes that the function takes from each argument, and those of its results. */
  signature?: string | null;
}

/** For each argument or result, the names of the axes that one call covers. */
type Cores = string[][];

function parseSignature(signature: string): Cores[] {
  const sides = String(signature).replace(/\s/g, '').split('->');
  if (sides.length !== 2 || !sides.every((side) => /^(,\((\w+(,\w+)*)?\))+$/.test(`,${side}`))) {
    fail(ValueError, `a signature looks like '(n),(n)->()', got '${signature}'`);
  }
  return sides.map((side) => side.split('),').map((core) => core.match(/\w+/g) ?? []));
}

/** Notes the lengths of the named last axes, and gives the shape before them. */
function withoutCore(shape: readonly number[], core: string[], lengths: Map<string, number>): number[] {
  const start = shape.length - core.length;
  core.forEach((name, i) => {
    if (!lengths.has(name)) lengths.set(name, shape[start + i]);
    if (start < 0 || lengths.get(name) !== shape[start + i]) {
      fail(ValueError, `shape [${shape}] does not fit (${core}) in the signature`);
    }
  });
  return shape.slice(0, start);
}

/** What each call gets of a tensor: an element, or a view with the last `coreAxes` axes. */
function piecesOf(tensor: Tensor, coreAxes: number, loop: number[], count: number): ArrayLike<unknown> {
  const core = tensor.shape.slice(tensor.ndim - coreAxes);
  const stretched = broadcastTo(tensor, [...loop, ...core]);
  return coreAxes === 0 ? itemsOf(stretched) : [...stretched.reshape([count, ...core])];
}

type Elementary = (...args: unknown[]) => unknown;

function callEach(
  func: Elementary,
  args: unknown[],
  places: number[],
  columns: ArrayLike<unknown>[],
  count: number,
): unknown[] {
  const results: unknown[] = [];
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < places.length; k++) args[places[k]] = columns[k][i];
    results.push(func(...args));
  }
  return results;
}

/**
 * Makes a function of elements into one of tensors, which broadcast together. It gets JavaScript values, as `item` gives
 * them, and may return an array for several results. This is a loop in JavaScript: whole-tensor functions are far faster.
 * @example nd.vectorize((a: number, b: number) => (a > b ? a - b : a + b))([1, 2, 3], 2) // [3, 4, 1]
 */
export function vectorize<A extends unknown[], R>(
  pyfunc: (...args: A) => R,
  options: VectorizeOptions = {},
): (...args: { [K in keyof A]: A[K] | TensorLike }) => R extends readonly unknown[] ? Tensor[] : Tensor {
  const [inputCores, outputCores] = calling('vectorize', (): (Cores | undefined)[] => {
    requireFunction(pyfunc);
    checkOptions(options, ['otypes', 'excluded', 'signature']);
    return options.signature == null ? [] : parseSignature(options.signature);
  });
  const otypes = [options.otypes ?? []].flat();
  const excluded = [options.excluded ?? []].flat();

  function run(args: unknown[]): Tensor | Tensor[] {
    const places = [...args.keys()].filter((place) => !excluded.includes(place));
    const cores = inputCores ?? places.map(() => []);
    if (cores.length !== places.length) fail(TypeError, `expected ${cores.length} arguments, got ${places.length}`);
    const lengths = new Map<string, number>();
    const tensors = places.map((place) => asarray(args[place] as TensorLike, {}));
    const loop = broadcastShapes(...tensors.map(({ shape }, i) => withoutCore(shape, cores[i], lengths)));
    const count = loop.reduce((product, length) => product * length, 1);
    if (count === 0 && otypes.length === 0) fail(ValueError, 'with no elements, otypes must give the dtype');
    const columns = tensors.map((tensor, i) => piecesOf(tensor, cores[i].length, loop, count));
    const results = callingBack(() => callEach(pyfunc as Elementary, args, places, columns, count));

    const outputs = outputCores?.length ?? (otypes.length || (Array.isArray(results[0]) ? results[0].length : 1));
    if (outputs > 1 && !results.every((result) => Array.isArray(result) && result.length === outputs)) {
      fail(ValueError, `the function must return an array of ${outputs} results`);
    }
    const gathered = Array.from({ length: outputs }, (_, i) => {
      const core = outputCores?.[i] ?? [];
      const rows = array(
        (outputs > 1 ? results.map((result) => (result as unknown[])[i]) : results) as TensorLike,
        otypes[i],
      );
      if (count > 0 && withoutCore(rows.shape, core, lengths).length !== 1) {
        fail(ValueError, `the function must return ${core.length} axes, got shape [${rows.shape.slice(1)}]`);
      }
      const coreShape = core.map(
        (name) => lengths.get(name) ?? fail(ValueError, `with no elements, ${name} is unknown`),
      );
      return rows.reshape([...loop, ...coreShape]);
    });
    return outputs > 1 ? gathered : gathered[0];
  }
  return (...args) => calling('vectorize', () => run(args)) as never;
}
