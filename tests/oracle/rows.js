// Runs cases on both sides, and declares the Jest test of a row.
const { inspect } = require('node:util');
const nd = require('ndwasm');
const { build } = require('./arguments');
const { request } = require('./python');

const ERROR_NAMES = ['ValueError', 'IndexError', 'AxisError', 'LinAlgError', 'MemoryError', 'OverflowError'];
const FAULTS_SHOWN = 8;

/** The names of the rows declared so far. */
const declared = new Set();

const exportNamed = (name) => name.split('.').reduce((scope, key) => scope?.[key], nd);
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const describeCase = (args) => `(${inspect(args, { breakLength: Infinity, compact: true, depth: 5 }).slice(2, -2)})`;
const bytesOf = (tensor) => (tensor.dtype === 'record' ? nd.serializeNpy(tensor) : tensor.tobytes());

function outcomeOf(call) {
  try {
    return { returned: call() };
  } catch (error) {
    const classes = ERROR_NAMES.filter((name) => nd[name] && error instanceof nd[name]);
    return { thrown: String(error), classes: error instanceof TypeError ? ['TypeError'] : classes };
  }
}

/** Gives `raised` if NumPy raised, and a `fault` if we did not do as it did. */
function runCase(js, python, args, options) {
  const { forPython, forJs, tensors } = build(args);
  const out = forJs.at(-1)?.out;
  const inputs = tensors.filter((tensor) => tensor !== out && !(options.inPlace && tensor === forJs[0]));
  const before = inputs.map(bytesOf);

  const outcome = outcomeOf(() => js(...forJs));
  if (options.inPlace && !outcome.thrown) outcome.returned = forJs[0];
  const verdict = request('judge', python, forPython, outcome, options)();

  if (out && !outcome.thrown && outcome.returned !== out) verdict.fault ??= 'did not return `out`';
  if (inputs.some((input, i) => Buffer.compare(bytesOf(input), before[i]))) verdict.fault ??= 'changed an input';
  return { raised: verdict.raised, fault: verdict.fault && `${describeCase(forPython)}\n    ${verdict.fault}` };
}

/** Checks one call inside a test of your own. The options are a row's. */
function expectMatch(js, python, args, options = {}) {
  const { fault } = runCase(js, python, args, options);
  if (fault) throw new Error(fault);
}

function checkRow(name, cases, { js = exportNamed(name), python = `np.${snakeCase(name)}`, raises, ...options }) {
  if (typeof js !== 'function') throw new Error(`${name} is not exported`);
  const verdicts = cases.map((args) => runCase(js, python, Array.isArray(args) ? args : [args], options));
  const faults = verdicts.map(({ fault }) => fault).filter(Boolean);
  if (faults.length > 0) {
    // Neighbouring cases tend to share a cause, so the ones shown are spread out.
    const shown = faults.filter((_, i) => i % Math.ceil(faults.length / FAULTS_SHOWN) === 0);
    throw new Error(`${faults.length} of ${cases.length} cases differ from ${python}:\n${shown.join('\n')}`);
  }
  if (cases.length === 0) throw new Error('The row has no cases.');
  // A slip in a row can make both sides fail alike, and the row would then check nothing.
  if (!raises && verdicts.every(({ raised }) => raised)) throw new Error('NumPy raised in every case.');
  const accepted = raises === true ? cases.filter((_, i) => !verdicts[i].raised) : [];
  if (accepted.length > 0) throw new Error(`NumPy accepted ${describeCase(accepted.slice(0, 1))}`);
}

function matchesNumpy(title, cases, options = {}) {
  const [name] = title.split(/[\s,:]/);
  declared.add(name);
  test(title, () => checkRow(name, cases, options));
}

module.exports = { matchesNumpy, expectMatch, declared, exportNamed };
