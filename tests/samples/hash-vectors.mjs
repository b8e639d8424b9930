// Compares hashCode with a file of vectors: hash-vectors.mjs FILE
// Each is `{ dtype, count, hash }`, for the values (7 i mod 23) - 11, or without the -11 where there is no sign.
// Complex values have the imaginary part i mod 5.
import { readFileSync } from 'node:fs';
import * as nd from 'ndwasm';

function tensorOf({ dtype, count }) {
  const shift = /^(uint|bool)/.test(dtype) ? 0 : 11;
  const real = (i) => ((i * 7) % 23) - shift;
  const value = dtype.startsWith('complex') ? (i) => ({ re: real(i), im: i % 5 }) : real;
  return nd.array(Array.from({ length: count }, (_, i) => value(i))).astype(dtype);
}

const vectors = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const wrong = vectors
  .map((vector) => ({ ...vector, got: String(nd.hashCode(tensorOf(vector))) }))
  .filter(({ got, hash }) => got !== hash);
for (const { dtype, count, got, hash } of wrong) console.log(`${count} of ${dtype}: got ${got}, want ${hash}`);
console.log(`${vectors.length - wrong.length} passed, ${wrong.length} failed`);
process.exitCode = wrong.length > 0 || vectors.length === 0 ? 1 : 0;
