import * as nd from '../../../dist/index.mjs';

const madeInputs = new Map();

/** A function that evaluates the code with these variables. */
const compile = (code, variables) =>
  new Function(...Object.keys(variables), `return () => ${code};`)(...Object.values(variables));

function variablesOf({ size, sizes, inputs }, entries) {
  const variables = { nd, ...entries, ...sizes };
  for (const { name, seed, js } of inputs) {
    const key = `${size} ${name}`;
    if (name === 'target' || !madeInputs.has(key)) {
      madeInputs.set(key, nd.scope(compile(js, { ...variables, rng: nd.random.defaultRng(seed) })));
    }
    variables[name] = madeInputs.get(key);
  }
  nd.random.seed(0);
  return { ...variables, rng: nd.random.defaultRng(0) };
}

const isTensor = (value) => value instanceof nd.Tensor;

/** Makes `call` dispose of what it gives, as NumPy frees it. The choice is made once, from a first result. */
function disposing(call, first, inputs) {
  if (isTensor(first)) return inputs.includes(first) ? call : () => call().dispose();
  if (typeof first !== 'object' || ArrayBuffer.isView(first)) return call;
  const keys = Object.keys(first).filter((key) => isTensor(first[key]) && !inputs.includes(first[key]));
  return () => {
    const result = call();
    for (const key of keys) result[key].dispose();
  };
}

/** Evaluates a case once. Gives the result to compare, and a function that evaluates it again. */
export function prepareCase(job, entries) {
  const variables = variablesOf(job, entries);
  const call = compile(job.js, variables);
  const first = call();
  return {
    result: job.compared ? compile(job.compared.js, { nd, r: first })() : (variables.target ?? first),
    run: job.undisposed ? call : disposing(call, first, Object.values(variables)),
  };
}
