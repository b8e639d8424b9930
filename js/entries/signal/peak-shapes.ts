// Measures of peaks that walk outwards from each one, and so cannot be written as operations on whole tensors.

/** Flags the peaks that remain when each, from the highest down, removes those less than `distance` away. */
export function spacedPeaks(peaks: Int32Array, highestFirst: Int32Array, distance: number): Uint8Array {
  const isKept = new Uint8Array(peaks.length).fill(1);
  for (const i of highestFirst) {
    if (!isKept[i]) continue;
    for (let j = i - 1; j >= 0 && peaks[i] - peaks[j] < distance; j--) isKept[j] = 0;
    for (let j = i + 1; j < peaks.length && peaks[j] - peaks[i] < distance; j++) isKept[j] = 0;
  }
  return isKept;
}

/** The lowest point on one side of a peak, before the signal rises above it, ends, or is `reach` samples away. */
export function baseOf(x: Float64Array, peak: number, direction: 1 | -1, reach: number): number {
  const steps = Math.min(reach, direction > 0 ? x.length - 1 - peak : peak) | 0;
  const top = x[peak];
  let base = peak;
  for (let step = 1, i = peak + direction; step <= steps && x[i] <= top; step++, i += direction) {
    if (x[i] < x[base]) base = i;
  }
  return base;
}

/** Where the signal first comes down to `height` on the way from a peak to its base, between samples if need be. */
export function crossingOf(x: Float64Array, peak: number, base: number, height: number): number {
  const direction = Math.sign(base - peak);
  let i = peak;
  while (i !== base && x[i] > height) i += direction;
  return x[i] < height ? i - (direction * (height - x[i])) / (x[i - direction] - x[i]) : i;
}
