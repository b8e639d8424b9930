// What is refused, how an error looks, and the limits.
const fc = require('fast-check');
const nd = require('ndwasm');
const { callPython } = require('../oracle');
const { holds } = require('../support/properties');
const { inReference } = require('./support');

const a = nd.arange(4);

function errorOf(text) {
  try {
    nd.evaluate(text, { a });
  } catch (error) {
    return error;
  }
}

/** Each text has a ‸ where the mark must be. */
test.each([
  ['a > 1 ‸and a < 3', SyntaxError, "use & in place of 'and'"],
  ['a > 1 ‸or a < 3', SyntaxError, "use | in place of 'or'"],
  ['‸not a', SyntaxError, "use ~ in place of 'not'"],
  ['a ‸&& a', SyntaxError, "use & in place of '&&'"],
  ['a[0] ‸=== 1', SyntaxError, "use == in place of '==='"],
  ['1 ‸if a else 0', SyntaxError, 'use np.where'],
  ['1 < a ‸< 3', SyntaxError, 'use &, as in (a < b) & (b < c)'],
  ['a > 1 & a ‸< 3', SyntaxError, 'use &, as in (a < b) & (b < c)'],
  ['‸', SyntaxError, 'expected a value'],
  ['a +‸', SyntaxError, 'expected a value'],
  ['(a + 1‸', SyntaxError, "expected ')'"],
  ['a[1:2:3‸:4]', SyntaxError, "expected ']'"],
  ['a[‸]', SyntaxError, 'expected a value'],
  ['2‸a', SyntaxError, 'expected an operator or the end'],
  ['a‸; a', SyntaxError, 'expected an operator or the end'],
  ['a.‸(1)', SyntaxError, 'expected a name'],
  ['‸017', SyntaxError, 'invalid number'],
  ['‸0b12', SyntaxError, 'invalid number'],
  ["a + ‸'open", SyntaxError, 'the string does not end'],
  ["‸'\\x4'", SyntaxError, 'invalid escape'],
  ['‸*a', SyntaxError, '* can only unpack'],
  ['a ‸= 1', SyntaxError, 'only the elements of a tensor'],
  ['a.T ‸+= 1', SyntaxError, 'only the elements of a tensor'],
  ['a[0] = a[1] ‸= 1', SyntaxError, 'expected an operator or the end'],
  ['a.sum(axis=0, ‸1)', SyntaxError, 'a positional argument follows a keyword'],
  ['a.sum(axis=0, ‸axis=0)', SyntaxError, 'axis was given twice'],
  ['a + ‸${}', SyntaxError, 'a value of a template'],
  ['a + ‸b', ReferenceError, 'b is neither a variable nor a name of NumPy'],
  ['np.‸nothing(a)', TypeError, 'np has no attribute nothing'],
  ['np.‸random.rand(2)', TypeError, 'draw the numbers outside'],
  ['a.‸sum + 1', TypeError, 'sum is a method: call it'],
  ['‸max(-1, 0)', TypeError, 'use maximum'],
  ['‸min(a.sum(), 0)', TypeError, 'use minimum'],
  ['2 ‸** 64', nd.OverflowError, 'does not fit in 64 bits'],
  ['‸None', TypeError, 'the result is None'],
  ['a.shape‸[0] = 1', TypeError, 'the target of an assignment must be a tensor'],
  ['a * 2 ‸+ a[:3]', nd.ValueError, 'broadcast'],
  ['a + a‸[4]', nd.IndexError, 'index 4 is out of bounds'],
  ['1 + a.‸sum(1)', nd.AxisError, 'axis 1'],
  ['np.linalg.‸inv(np.zeros((2, 2)))', nd.LinAlgError, 'singular'],
])('%s', (marked, Class, problem) => {
  const text = marked.replace('‸', '');
  const error = errorOf(text);
  const [first, shown, mark] = error.message.split('\n');
  expect(error).toBeInstanceOf(Class);
  expect(first).toMatch(/^evaluate: /);
  expect(first).toContain(problem);
  expect([shown, mark]).toEqual([`    ${text}`, `    ${' '.repeat(marked.indexOf('‸'))}^`]);
  expect(error.stack).toContain(error.message);
});

test('an error shows one line, shortened, and no control character', () => {
  expect(errorOf('a +\n   \ta + b +\n a').message).toMatch(/NumPy\n {4}a \+ b \+\n {8}\^$/);
  const [, shown, mark] = errorOf(`${'a + '.repeat(100)}b${' + a'.repeat(100)}`).message.split('\n');
  expect(shown).toMatch(/^ {4}\.{3}.{120}\.{3}$/);
  expect(shown[mark.indexOf('^')]).toBe('b');
  expect(errorOf('a + \x1b[2J').message).not.toContain('\x1b');
});

test('a template shows its values as ${}, and refuses one inside a string or a comment', () => {
  expect(() => nd.expr`${a} + ${undefined}`).toThrow(
    /^expr: the value cannot be undefined\n {4}\${} \+ \${}\n {10}\^$/,
  );
  expect(() => nd.expr`${a}.astype('${'int8'}')`).toThrow(/outside strings/);
  expect(() => nd.expr`${a} # ${a}`).toThrow(/outside strings/);
  expect(nd.expr`${a}.astype(${'int8'})`.dtype).toBe('int8');
});

test('wrong arguments are refused', () => {
  expect(() => nd.expr('1 + 1')).toThrow(/write it as a tag/);
  expect(() => nd.evaluate(1)).toThrow('evaluate: the text must be a string, got 1');
  expect(() => nd.evaluate('a', a)).toThrow(/the variables must be an object/);
  expect(() => nd.float('1')).toThrow('float: expected a number, got a string');
});

describe('limits', () => {
  test('10,000 characters', () => {
    expect(nd.evaluate('1'.padEnd(10_000)).item()).toBe(1n);
    expect(() => nd.evaluate('1'.padEnd(10_001))).toThrow(/10001 characters; the most is 10000/);
  });

  test.each([
    ['brackets', (n) => `${'('.repeat(n)}a${')'.repeat(n)}`],
    ['calls', (n) => `${'abs('.repeat(n)}a${')'.repeat(n)}`],
    ['signs', (n) => `${'-'.repeat(n)}a`],
    ['terms', (n) => `a${'+a'.repeat(n)}`],
    ['powers', (n) => `a${'**1'.repeat(n)}`],
    ['subscripts', (n) => `a${'[:]'.repeat(n)}`],
  ])('a depth of 500 in %s', (_, nested) => {
    expect(nd.evaluate(nested(495), { a }).shape).toEqual([4]);
    for (const depth of [501, 1900]) expect(errorOf(nested(depth)).message).toMatch(/nested more than 500 deep/);
  });

  test.each(['9 ** 9 ** 9', '1 << 10 ** 9', '2 ** 16000 * 2 ** 16000'])('the bits of %s', (text) => {
    expect(errorOf(text).message).toMatch(/at most 16384 bits/);
  });

  test.each(['[0] * 10 ** 9', '[[0] * 9000] * 9000', '[[[]] * 9000] * 9000', '(*np.zeros(10 ** 6),)'])('%s', (text) => {
    expect(errorOf(text).message).toMatch(/at most 10000 items/);
  });
});

describe('fuzzing', () => {
  const PIECES = `a a a 1 2.5 3j 0 ( ) ( ) [ ] [ ] , , : . T + - * ** // ~ < == = += @ & ... None 'x' len abs sum np.
    .sum .reshape .shape axis= float #`.split(/\s+/);
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((pieces) => pieces.join(' '));
  const CLASSES = [SyntaxError, ReferenceError, TypeError, nd.ValueError, nd.IndexError, nd.OverflowError];

  test('any text gives a result or an error of ours, and leaks nothing', () => {
    const numberLike = fc.string({ unit: fc.constantFrom(...'01_9.ejxob+\'"\\u') });
    holds(fc.oneof(soup, soup, numberLike, fc.string({ unit: 'binary' })), (text) => {
      const before = nd.runtime().liveBytes;
      const vector = nd.arange(4);
      try {
        for (const result of [nd.evaluate(text, { a: vector })].flat(Infinity)) result.dispose();
      } catch (error) {
        expect(CLASSES.some((Class) => error instanceof Class)).toBe(true);
        expect(error.message).toMatch(/^evaluate: .*\n.*\n +\^$/s);
      }
      vector.dispose();
      expect(nd.runtime().liveBytes).toBeLessThanOrEqual(before);
    });
  });

  test('a text that Python cannot parse is a SyntaxError', () => {
    const numbers = fc.string({ unit: fc.constantFrom(...'0017_.ejxob-'), minLength: 1, maxLength: 6 });
    const texts = fc.sample(fc.oneof(soup, numbers), { seed: 1, numRuns: 5000 });
    const parses = callPython(`lambda texts: list(map(${inReference('parses')}, texts))`, texts);
    expect(parses.filter(Boolean).length).toBeGreaterThan(500);
    expect(texts.filter((text, i) => !parses[i] && !(errorOf(text) instanceof SyntaxError))).toEqual([]);
  });
});
