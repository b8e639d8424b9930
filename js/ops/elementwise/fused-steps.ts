// Which functions can be steps of a fused chain.
import { native } from '../../core/native';
import { findExport } from '../../runtime/exports';

/** How many operands an export has as a step, which is 0 if it cannot be one, and whether it must be the last. */
export const describeStep = native<(name: string) => [operands: number, isReduction: boolean]>('fuse.describeStep');

export interface FusedStep {
  isReduction: boolean;
  /** Whether a call with these arguments has all its operands, and writes to none. */
  accepts(positional: number, options: { out?: unknown } | undefined): boolean;
}

/** By the public name of a function. Undefined if it cannot be a step. */
export function fusedStepNamed(name: string): FusedStep | undefined {
  const exportName = name === 'abs' ? 'absolute' : name;
  const [operands, isReduction] = describeStep(exportName);
  if (operands === 0) return undefined;
  const { defaults, out } = findExport(exportName);
  const required = defaults.lastIndexOf(undefined) + 1;
  return {
    isReduction,
    accepts: (positional, options) => positional >= required && (out < 0 || positional <= out) && !options?.out,
  };
}
