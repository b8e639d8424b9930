// The methods `sort` and `partition` work in place, unlike the functions of those names.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { PartitionParams, SortParams } from './sorting';

export { argpartition, argsort, searchsorted } from './sorting';

export const sort = native<(a: Tensor, ...rest: SortParams<number>) => void>('Tensor.sort', 'sort');
export const partition = native<(a: Tensor, ...rest: PartitionParams<number>) => void>('Tensor.partition', 'partition');
