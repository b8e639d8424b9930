// The user's model, made to behave as it would in SciPy.
import * as nd from 'ndwasm';
import { DivisionByZero, fail } from '../../internals';
import { isComplex, numericOf, realOf } from '../shared/tensors';

const RESULT = 'the result of the model';

/**
 * SciPy passes NumPy's scalars, which give NaN or infinity. In an expression ours are Python's floats, which throw or
 * turn complex instead. That must only rule out these parameters, and not end the fit.
 */
function valuesOrNan(call: () => unknown): nd.Tensor {
  try {
    const values = numericOf(RESULT, call());
    return isComplex(values) ? nd.array(NaN) : values;
  } catch (error) {
    if (error instanceof DivisionByZero || error instanceof nd.OverflowError) return nd.array(NaN);
    throw error;
  }
}

/**
 * Checks the model at the first guess, and gives its values for any parameters. `isCounted` says that the number of
 * parameters comes from the function's `length`, which leaves out those that have a default value.
 */
export function modelFrom(
  guess: number[],
  call: (parameters: number[]) => unknown,
  isCounted: boolean,
): (parameters: number[]) => nd.Tensor {
  const valuesAt = (parameters: number[]) => valuesOrNan(() => call(parameters));
  const hasNan = (values: nd.Tensor) => nd.isnan(values).any().item();
  const first = realOf(RESULT, call(guess));
  if (isCounted && !hasNan(first) && hasNan(valuesAt([...guess, NaN]))) {
    fail(TypeError, `the model takes more parameters than the ${guess.length} that it declares, so p0 is needed`);
  }
  return valuesAt;
}
