/** Whether a value is a whole number too large for int64. C++ cannot be given all the digits of one. */
export function isBeyondInt64(value: unknown): value is number | bigint {
  return (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) >= 2 ** 63;
}
