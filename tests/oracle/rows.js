// Runs cases on both sides, and declares the Jest test of a row.
const { inspect } = require('node:util');
const nd = require('ndwasm');
const { build } = require('./arguments');
const { ENTRIES } = require('../support/entries');
const { evictingAtOnce, withWritesAsSteps } = require('../support/eviction');
const { messageOf, send } = require('./python');

const ERROR_NAMES = ['ValueError', 'IndexError', 'AxisError', 'LinAlgError', 'MemoryError', 'OverflowError'];
const FAULTS_SHOWN = 8;

/** The names of the rows declared since it was last cleared. */
const declared = new Set();

/** A name such as 'signal.butter' is from an entry of its own, and is compared with SciPy. */
const isInEntry = (name) => name.split('.')[0] in ENTRIES;
const exportNamed = (name) => name.split('.').reduce((scope, key) => scope?.[key], isInEntry(name) ? ENTRIES : nd);
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const counterpartOf = (name) => `${isInEntry(name) ? 'scipy' : 'np'}.${snakeCase(name)}`;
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

const differs = (tensor, bytes) => Buffer.compare(bytesOf(tensor), bytes) !== 0;

/** Makes the call on new arguments. Gives the question for NumPy, and a `fault` if one shows without NumPy. */
function attempt(js, python, args, options, prepare = () => []) {
  const { forPython, forJs, tensors } = build(args);
  const out = forJs.at(-1)?.out;
  const isWritten = (tensor) => tensor === out || (options.inPlace && tensor === forJs[0]);
  const before = tensors.map(bytesOf);
  const witnesses = prepare(tensors, tensors.filter(isWritten));

  const outcome = outcomeOf(() => js(...forJs));
  if (options.inPlace && !outcome.thrown) outcome.returned = forJs[0];
  let fault;
  if (out && !outcome.thrown && outcome.returned !== out) fault = 'did not return `out`';
  if (tensors.some((tensor, i) => !isWritten(tensor) && differs(tensor, before[i]))) fault = 'changed an input';
  if (witnesses.some((witness, i) => differs(witness, before[i]))) fault = 'wrote to an operand without announcing it';
  // A copy of the written tensor is dropped and recomputed, which tests the recorded write. The tensor alone would not.
  if (witnesses.length > 0 && isWritten(outcome.returned) && !outcome.thrown)
    outcome.returned = outcome.returned.copy();
  const question = messageOf(['judge', python, forPython, outcome, options]);
  return { question, fault, forPython, writes: tensors.some(isWritten) };
}

/** Copies that reveal an unannounced write: they are dropped at once, and recomputed from the tensors when read. */
const witnessesOf = (tensors) => tensors.map((tensor) => tensor.copy());

function witnessesOfSteps(tensors, written) {
  written.forEach(withWritesAsSteps);
  return witnessesOf(tensors);
}

/**
 * Gives `raised` if NumPy raised, and a `fault` if we did not do as it did. The call is made as usual, and then again
 * with every tensor leaving the heap at the first chance.
 */
function runCase(js, python, args, options) {
  const usual = attempt(js, python, args, options);
  const verdict = send(usual.question)();
  let fault = verdict.fault ?? usual.fault;
  for (const prepare of usual.writes ? [witnessesOf, witnessesOfSteps] : [witnessesOf]) {
    if (fault) break;
    const again = evictingAtOnce(() => attempt(js, python, args, options, prepare));
    const found = again.fault ?? (again.question.equals(usual.question) ? undefined : send(again.question)().fault);
    if (found) fault = `when tensors leave the heap at once: ${found}`;
  }
  return { raised: verdict.raised, fault: fault && `${describeCase(usual.forPython)}\n    ${fault}` };
}

/** Checks one call inside a test of your own. The options are a row's. */
function expectMatch(js, python, args, options = {}) {
  const { fault } = runCase(js, python, args, options);
  if (fault) throw new Error(fault);
}

function checkRow(name, cases, { js = exportNamed(name), python = counterpartOf(name), raises, ...options }) {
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
