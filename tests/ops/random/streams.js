// Rows that compare the samples of a method, and then the place in the stream that it has reached.
const nd = require('ndwasm');
const { matchesNumpy } = require('../../oracle');

const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** `before` and `after` are written for both languages. A method that returns nothing is judged by its first argument. */
function rowsFor({ titleOf, start, before, after }) {
  return (title, cases, options = {}) => {
    // The oracle compares plain numbers exactly, so with a tolerance both sides make them 0-d.
    const isRounded = options.ulps !== undefined;
    const { python = isRounded ? 'np.asarray' : 'lambda result: result' } = options;
    const [method] = title.split(/[\s,]/);
    const js = (...args) => {
      const rng = start.js();
      before.js(rng);
      const result = rng[method](...args) ?? args[0];
      return [isRounded && typeof result === 'number' ? nd.array(result) : result, after.js(rng)];
    };
    const call = `rng.${snakeCase(method)}(*args, **keywords)`;
    matchesNumpy(titleOf(title), cases, {
      ...options,
      js,
      python: `lambda *args, **keywords: (lambda rng: (
        ${before.python},
        (${python})(args[0] if (result := ${call}) is None else result),
        ${after.python},
      )[1:])(${start.python})`,
      widen: false,
    });
  };
}

/** A row for a method of a Generator. It starts with half of a 64-bit draw left over. */
const streamMatchesNumpy = rowsFor({
  titleOf: (title) => `random.defaultRng: ${title}`,
  start: { js: () => nd.random.defaultRng(2024), python: 'np.random.default_rng(2024)' },
  before: { js: (rng) => rng.integers(10), python: 'rng.integers(10)' },
  after: { js: (rng) => rng.integers(0, 2 ** 32, 3), python: 'rng.integers(0, 2**32, 3)' },
});

/** The same for a function of the global RandomState. It starts with the second of a pair of normals left over. */
const legacyMatchesNumpy = rowsFor({
  titleOf: (title) => `random.${title}`,
  start: { js: () => (nd.random.seed(2024), nd.random), python: '(np.random.seed(2024), np.random)[1]' },
  before: { js: (rng) => rng.randn(), python: 'rng.randn()' },
  after: { js: (rng) => rng.getState(), python: 'rng.get_state()' },
});

function bothMatchNumpy(...row) {
  streamMatchesNumpy(...row);
  legacyMatchesNumpy(...row);
}

module.exports = { streamMatchesNumpy, legacyMatchesNumpy, bothMatchNumpy };
