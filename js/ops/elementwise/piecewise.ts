import type { Tensor } from '../../core/tensor';
import type { DTypeOf, TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, describe, fail } from '../../runtime/failure';
import { asarray, zerosLike } from '../creation/creation';
import { logicalNot } from './logic';

/**
 * A function that is defined in pieces, with the shape and dtype of `x`. Where a condition holds, its piece applies: a
 * constant, or a function that gets those elements as a vector, and any further arguments. A later piece wins, and an
 * extra one applies where no condition holds. Elsewhere the result is 0.
 * @example nd.piecewise([-2, 3], [[true, false]], [(x) => x.negative(), 1]) // [2, 1]
 */
export function piecewise<T extends TensorLike, A extends unknown[]>(
  x: T,
  condlist: TensorLike,
  funclist: readonly (TensorLike | ((x: Tensor<DTypeOf<T>>, ...args: A) => TensorLike))[],
  ...args: A
): Tensor<DTypeOf<T>> {
  return calling('piecewise', () => {
    if (!Array.isArray(funclist)) fail(TypeError, `funclist must be an array, got ${describe(funclist)}`);
    const values = asarray(x as TensorLike);
    const given = asarray(condlist, 'bool');
    const isSingle = given.ndim === 0 || (given.ndim === 1 && values.ndim > 0 && (given.size > 0 || values.size === 0));
    const masks = isSingle ? [given] : [...given];
    if (funclist.length === masks.length + 1) masks.push(logicalNot(isSingle ? given : given.any(0)));
    if (funclist.length !== masks.length) {
      fail(ValueError, `expected ${masks.length} or ${masks.length + 1} pieces, got ${funclist.length}`);
    }
    const result = zerosLike(values);
    masks.forEach((mask, i) => {
      const piece = funclist[i];
      if (typeof piece !== 'function') return result.set(mask, piece);
      const chosen = values.get(mask);
      if (chosen.size > 0)
        result.set(
          mask,
          callingBack(() => piece(chosen, ...args)),
        );
    });
    return result as Tensor<DTypeOf<T>>;
  });
}
