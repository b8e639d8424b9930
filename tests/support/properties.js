const fc = require('fast-check');

/** Checks a property, given as to `fc.property`, on the same cases in every run. */
const holds = (...property) =>
  fc.assert(fc.property(...property), { seed: 1, numRuns: 1000, includeErrorInReport: true });

module.exports = { holds };
