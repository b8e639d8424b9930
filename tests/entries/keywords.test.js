// Each keyword that SciPy has is either taken, or refused by name and listed in the manual.
const { readFileSync } = require('node:fs');
const { callPython } = require('../oracle');
const { ENTRIES } = require('../support/entries');

const manual = readFileSync(`${__dirname}/../../docs/scipy.md`, 'utf8');
const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const PARAMETERS_OF = `lambda entry, name: [
  p.name for p in __import__('inspect').signature(__import__('operator').attrgetter(f'{entry}.{name}')(scipy)).parameters.values()
  if p.kind != p.VAR_KEYWORD]`;

function messageFor(call) {
  try {
    return String(call());
  } catch (error) {
    return error.message;
  }
}

const MODULES = { ndimage: 'ndimage', optimize: 'optimize', signal: 'signal', spatial: 'spatial.distance' };
const NOT_FROM_SCIPY = ['melFilters', 'resize'];

const functions = Object.keys(MODULES).flatMap((entry) =>
  Object.keys(ENTRIES[entry])
    .filter((name) => /^[a-z]/.test(name) && !NOT_FROM_SCIPY.includes(name))
    .map((name) => [entry, name]),
);

test.each(functions)('%s.%s', (entry, name) => {
  const keywords = callPython(PARAMETERS_OF, MODULES[entry], snakeCase(name)).map(camelCase);
  const nulls = Object.fromEntries(keywords.map((keyword) => [keyword, null]));
  for (const keyword of keywords) {
    const message = messageFor(() => ENTRIES[entry][name]({ ...nulls, [keyword]: 1 }));
    expect(message).not.toMatch(/unknown option|is missing/);
    if (message.includes('not supported'))
      expect([message, manual]).toEqual([expect.stringContaining(keyword), expect.stringContaining(`\`${keyword}\``)]);
  }
});

test('arguments go by position or by name, and mistakes are named', () => {
  const { butter, detrend } = ENTRIES.signal;
  expect(butter({ N: 2, Wn: 0.3, btype: 'high' })[0].tolist()).toEqual(butter(2, 0.3, 'high')[0].tolist());
  expect(() => butter(2)).toThrow(new TypeError('butter: Wn is missing'));
  expect(() => butter(2, 0.3, 'high', { btype: 'low' })).toThrow('butter: btype was given twice');
  expect(() => butter(2, 0.3, { rate: 2 })).toThrow(/^butter: unknown option "rate"/);
  expect(() => detrend([1, 2], { overwriteData: true })).toThrow(
    "detrend: SciPy's option overwriteData is not supported",
  );
  expect(() => detrend(['a'])).toThrow('detrend: data must hold numbers, got U1');
});
