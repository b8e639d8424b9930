import * as nd from 'ndwasm';

/** Casts interpolated values. For an integer dtype they are rounded, halves away from zero, and kept within its range. */
export function roundedTo(values: nd.Tensor, dtype: nd.DType): nd.Tensor {
  if (values.dtype === dtype || !nd.isdtype(dtype, 'integral')) return nd.asarray(values, dtype);
  const { min, max } = nd.iinfo(dtype as nd.IntegerDType);
  // The greatest 64-bit integers round up as doubles, and so out of range.
  const most = Math.floor(Number(max) * (typeof max === 'bigint' ? 1 - 2 ** -53 : 1));
  return nd.fuse((x) =>
    x
      .add(nd.where(x.greater(0), 0.5, -0.5))
      .clip(Number(min), most)
      .astype(dtype),
  )(values);
}
