import * as nd from 'ndwasm';
import { fail, labelRegions } from '../../internals';
import { define } from '../shared/define';
import { realOf } from '../shared/tensors';
import { structureOf } from './structures';

/**
 * Numbers the connected regions of elements that are not zero, from 1, and gives the numbers and how many there are.
 * `structure` is 3 long on each axis, and says which neighbours touch. By default those do that share a face.
 * @example ndimage.label([1, 1, 0, 1])[0] // [1, 1, 0, 2]
 */
export const label = define<
  (
    input: nd.TensorLike,
    ...rest: nd.Params<[structure: nd.TensorLike | null], { structure?: nd.TensorLike | null }>
  ) => [labels: nd.Tensor<'int32'>, count: number]
>('label(input, structure=null, !output)', (args) => {
  const input = realOf('input', args.input);
  const structure = structureOf(args.structure, input.ndim);
  if (structure.ndim !== input.ndim || structure.shape.some((length) => length !== 3)) {
    fail(nd.ValueError, `structure must have ${input.ndim} axes of length 3, got [${structure.shape.join(', ')}]`);
  }
  if (!nd.arrayEqual(structure, nd.flip(structure)))
    fail(nd.ValueError, 'structure must be symmetric about its centre');

  const inner = [...input.shape.map(() => '1:-1'), '...'];
  const framed = nd.zeros(
    input.shape.map((length) => length + 2),
    'bool',
  );
  framed.set(...inner, input.astype('bool'));
  // The strides of bools count elements.
  const offsets = nd.argwhere(structure).subtract(1).multiply(framed.strides).sum(1);
  const [labels, count] = labelRegions(framed, offsets.get(offsets.greater(0)));
  return [labels.get(...inner).copy(), count];
});
