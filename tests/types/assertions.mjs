// Makes calls with inputs of many dtypes, and writes what each really gave as assertions about its type.
// As a program, it prints `{ program, uncalled }` for real-dtypes.test.js.
import { createRequire } from 'node:module';
import { sweepJobs } from '../bench/sweep/list.mjs';
import { SIZES } from '../bench/sweep/inputs.mjs';
import { CALLS, FOR_ALL_PAIRS, IMPRECISE, WITHOUT_CALL } from './calls.mjs';
import { variantsOf } from './variants.mjs';

const require = createRequire(import.meta.url);
const nd = require('ndwasm');
const { ENTRIES, ENTRY_NAMES } = require('../support/entries');

const namesIn = (lists) => Object.values(lists).join(' ').match(/\S+/g) ?? [];
const isTensor = (value) => value instanceof nd.Tensor;

function evaluate(code, inputs) {
  const variables = { nd, ...ENTRIES, ...SIZES.small, rng: nd.random.defaultRng(0), ...inputs };
  return new Function(...Object.keys(variables), `return ${code};`)(...Object.values(variables));
}

/** The sweep's inputs, as `{ code, value }` by name. */
function inputsOf(jobs) {
  const [values, inputs] = [{}, {}];
  for (const { name, js, seed } of jobs.flatMap((job) => job.inputs)) {
    values[name] ??= evaluate(js, { ...values, rng: nd.random.defaultRng(seed) });
    inputs[name] = { code: js, value: values[name] };
  }
  return inputs;
}

/** The tensors in a result, as `[path, tensor]`. */
function tensorsIn(value, path) {
  if (isTensor(value)) return [[path, value]];
  if (!Array.isArray(value) && value?.constructor !== Object) return [];
  const pathTo = (key) => (/^\d/.test(key) ? `${path}[${key}]` : `${path}.${key}`);
  const keys = Object.keys(Array.isArray(value) ? value.slice(0, 5) : value);
  return keys.flatMap((key) => tensorsIn(value[key], pathTo(key)));
}

/** The narrowest type of a value, if it is a tensor, a scalar or a typed array. */
function typeOf(value) {
  if (isTensor(value)) return `nd.Tensor<'${value.dtype}'>`;
  if (ArrayBuffer.isView(value)) return `${value.constructor.name}<ArrayBuffer>`;
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'object' || typeof value === 'function' ? undefined : typeof value;
}

/** The length of text and the unit of a time may be left open. */
function familyOf(dtype) {
  if (/^[US]\d/.test(dtype)) return `\`${dtype[0]}\${number}\``;
  return { datetime64: 'nd.DatetimeDType', timedelta64: 'nd.TimedeltaDType' }[dtype.split('[')[0]] ?? `'${dtype}'`;
}

/** A function of the inputs' types that compiles only if the call's type agrees with its result. */
function assertionsOf({ code, makeInputs, isPlain }, isPrecise) {
  const inputs = makeInputs();
  const result = evaluate(code, inputs);
  const parameters = Object.entries(inputs).filter(([, value]) => isTensor(value));
  const title = `${code} for ${parameters.map(([, { dtype }]) => dtype).join(', ')}`.replace(/\s+/g, ' ');
  const lines = [`const r = ${code}; // does not compile: ${title}`];
  const tensors = tensorsIn(result, 'r');
  for (const [path, value] of tensors.length > 0 ? tensors : [['r', result]]) {
    // Without precision, the type may also be a union of a tensor and an array of them.
    const subject = isPrecise || !path.startsWith('r[') ? path : `(r as Extract<typeof r, unknown[]>)${path.slice(1)}`;
    if (typeOf(value)) lines.push(`mayBe(${subject})(some<${typeOf(value)}>()); // untrue: ${title}`);
    if (isTensor(value) && isPrecise) {
      lines.push(`${path}.dtype satisfies ${familyOf(value.dtype)}; // imprecise: ${title}`);
    }
  }
  if (isPlain && isTensor(result) && result.dtype !== 'int16') {
    lines.push(`// @ts-expect-error takes the expected dtype: ${title}`, `const wrong: nd.Tensor<'int16'> = ${code};`);
  }
  return `(${parameters.map(([name, value]) => `${name}: ${typeOf(value)}`).join(', ')}) => {\n${lines.join('\n')}\n};`;
}

function assertionsFor(code, inputs) {
  const isPrecise = !Object.values(IMPRECISE)
    .flat()
    .some((start) => code.startsWith(start));
  return nd.scope(() =>
    variantsOf(code, inputs, { forAllPairs: FOR_ALL_PAIRS.includes(code), evaluate }).flatMap((variant) => {
      try {
        return assertionsOf(variant, isPrecise && !variant.hasScalarInList);
      } catch (error) {
        if (variant.isPlain) throw new Error(`${code} failed`, { cause: error });
        return []; // The function does not take these dtypes or this option.
      }
    }),
  );
}

/** The public functions and members of Tensor that no call mentions. */
function uncalled(calls) {
  const inner = Object.entries(nd).filter(([, value]) => value?.constructor === Object);
  const functions = [['nd', nd], ...inner, ...Object.entries(ENTRIES)].flatMap(([space, members]) =>
    Object.entries(members)
      .filter(([name, value]) => typeof value === 'function' && /^[a-z]/.test(name))
      .map(([name, value]) => ({ name, path: `${space}.${name}`, value })),
  );
  const isCovered = ({ name, path }) =>
    namesIn(WITHOUT_CALL).includes(name) || calls.some((code) => new RegExp(`${path}\\b`).test(code));
  // An alias is the same function object, and so shares the call.
  const covered = new Set(functions.filter(isCovered).map(({ value }) => value));
  const members = Object.getOwnPropertyNames(nd.Tensor.prototype).filter(
    (name) => !(name in nd) && !isCovered({ name, path: `\\.${name}` }),
  );
  return [...functions.filter(({ value }) => !covered.has(value)).map(({ path }) => path), ...members];
}

const jobs = sweepJobs('small');
const inputs = inputsOf(jobs);
const values = Object.fromEntries(Object.entries(inputs).map(([name, { value }]) => [name, value]));
const isExcused = (code) => namesIn(WITHOUT_CALL).some((name) => code.startsWith(`nd.${name}(`));
const calls = [...new Set([...jobs.map(({ js }) => js).filter((code) => !isExcused(code)), ...CALLS])];

const header = [
  "import * as nd from 'ndwasm';",
  ...ENTRY_NAMES.map((name) => `import * as ${name} from 'ndwasm/${name}';`),
  'declare const some: <T>() => T, mayBe: <T>(result: T) => (real: T) => void, rng: nd.random.Generator;',
  ...Object.entries(SIZES.small).map(([name, size]) => `const ${name} = ${size};`),
  ...Object.entries(inputs).map(([name, { code, value }]) =>
    isTensor(value) ? `declare const ${name}: ${typeOf(value)};` : `const ${name} = ${code};`,
  ),
];
const program = [...header, ...calls.flatMap((code) => assertionsFor(code, values))].join('\n');
process.stdout.write(JSON.stringify({ program, uncalled: uncalled(calls) }));
nd.shutdown();
