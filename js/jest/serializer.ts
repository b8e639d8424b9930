import * as nd from 'ndwasm';
import { describeDType } from '../inspect/dtypes';
import { formatShape } from '../inspect/text';
import { isTensor, toTensor } from './matchers';

// Every setting is given, so that `setPrintoptions` cannot change a snapshot.
const PRINTING = {
  floatmode: 'unique',
  sign: '-',
  threshold: 1000,
  edgeitems: 3,
  maxLineWidth: 100,
  suppressSmall: false,
} as const;

/** Prints a tensor in a snapshot, with a digest where the values are too many to show. */
export const serializer = {
  test: (value: unknown): boolean => isTensor(value),
  serialize(value: unknown, { indent }: { indent: string }, indentation: string): string {
    return nd.scope(() => {
      const tensor = toTensor(value, 'snapshot');
      const lines = nd.array2string(tensor, PRINTING).split('\n');
      if (tensor.size > PRINTING.threshold) lines.push(`digest ${nd.digest(tensor)}`);
      const body = lines.map((line) => line && indentation + indent + line);
      return [`Tensor ${describeDType(tensor)} ${formatShape(tensor.shape)} {`, ...body, `${indentation}}`].join('\n');
    });
  },
};
