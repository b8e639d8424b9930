import { native } from '../../core/native';
import type { Op } from '../../core/types';

/**
 * SciPy's matrix exponential, of each matrix in a stack.
 * @example nd.linalg.expm([[0, 3], [0, 0]]) // [[1, 3], [0, 1]]
 */
export const expm = native<Op<'mean'>>('linalg.expm');
