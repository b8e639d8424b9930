const nd = require('ndwasm');
const { matchesNumpy } = require('../../oracle');

const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * A row for one method of a seeded generator. Draws of 32 and of 64 bits come before and after the call, so the row
 * also fails if the call takes other bits from the stream than NumPy's does.
 */
function streamMatchesNumpy(title, cases, { python = 'lambda result: result', ...options } = {}) {
  const [method] = title.split(/[\s,]/);
  const js = (...args) => {
    const rng = nd.random.defaultRng(2024);
    rng.integers(10);
    return [rng[method](...args) ?? args[0], rng.integers(0, 2 ** 32, 3)];
  };
  const call = `rng.${snakeCase(method)}(*args, **keywords)`;
  matchesNumpy(`random.defaultRng: ${title}`, cases, {
    js,
    python: `lambda *args, **keywords: (lambda rng: (
      rng.integers(10),
      (${python})(args[0] if (result := ${call}) is None else result),
      rng.integers(0, 2**32, 3),
    )[1:])(np.random.default_rng(2024))`,
    widen: false,
    ...options,
  });
}

module.exports = { streamMatchesNumpy };
