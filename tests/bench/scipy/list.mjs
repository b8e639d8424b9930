// The jobs that are timed against SciPy and Pillow. Each file in jobs/ has those of one entry, and exports:
//
//     SIZES    the variables for the sizes `full` and `tiny`, of which the second is for the test
//     INPUTS   `{ js, py }` by name. Each may use `rng`, the sizes and the inputs before it. Making them is not timed.
//     JOBS     `{ js, py }` by title, with a `tolerance` if the usual one for the dtype does not suit
import { readdirSync } from 'node:fs';

const folder = new URL('jobs/', import.meta.url);
const files = await Promise.all(
  readdirSync(folder).map(async (file) => [file.replace('.mjs', ''), await import(new URL(file, folder))]),
);

export const scipyJobs = (size) =>
  files.flatMap(([entry, { SIZES, INPUTS, JOBS }]) =>
    Object.entries(JOBS).map(([title, job]) => ({
      name: `${entry}/${title}`,
      // Inputs are made once for each value of this.
      size: `${entry} ${size}`,
      sizes: SIZES[size],
      inputs: Object.entries(INPUTS).map(([name, input], seed) => ({ name, seed, ...input })),
      ...job,
    })),
  );
