import * as algorithms from './algorithms.mjs';
import * as audio from './audio.mjs';
import * as images from './images.mjs';
import * as learning from './learning.mjs';
import * as matrices from './matrices.mjs';
import * as simulation from './simulation.mjs';
import * as statistics from './statistics.mjs';

const FIELDS = { algorithms, audio, images, learning, matrices, simulation, statistics };

/** Runs a program once. Gives its result, and a function that runs it again. */
export function prepareProgram({ field, program, size }) {
  const run = () => FIELDS[field][program](size);
  return { result: run(), run };
}
