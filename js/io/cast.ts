// The option `dtype`, which every reader of binary files takes.
import { dtypeNamed } from '../core/dtypes';
import type { Tensor } from '../core/tensor';
import { astype } from '../ops/creation';
import { startTask } from './source';
import type { Task } from './task';
import type { ReadOptions, Source } from './types';

/** Starts a task whose options may have a dtype. A wrong one fails now, and not after the download. */
export function startReading(caller: string, source: Source, options: ReadOptions, ownOptions: string[] = []): Task {
  const task = startTask(caller, source, options, ['dtype', ...ownOptions]);
  checkDType(options, task);
  return task;
}

export function checkDType({ dtype }: ReadOptions, task: Task): void {
  // 'record' names no one dtype, but a record that has been read has it.
  if (dtype != null && dtype !== 'record') task.run(() => dtypeNamed(dtype));
}

/** A tensor that has just been read, in the dtype that the task asks for. If that takes a copy, the original is freed. */
export function castAsAsked(tensor: Tensor, task: Task): Tensor {
  const { dtype } = task.options as ReadOptions;
  if (dtype == null || dtype === tensor.dtype) return tensor;
  try {
    return task.run(() => astype(tensor, dtype));
  } finally {
    tensor.dispose();
  }
}
