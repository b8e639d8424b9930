// Makes a public function of an entry from a signature and a body that takes the arguments by name.
import { scope } from 'ndwasm';
import { calling, checkOptions, fail, isOptions } from '../../internals';

/** The arguments of a call by name, with the defaults filled in. The body checks them. */
export type Arguments = Record<string, unknown>;

interface Parameter {
  name: string;
  /** Undefined for a required parameter. */
  fallback: unknown;
  isLeftOut: boolean;
}

function parseParameter(text: string): Parameter {
  const [label, fallback] = text.split('=');
  const isLeftOut = label.startsWith('!');
  return { name: label.replace('!', ''), fallback: isLeftOut ? null : fallback && JSON.parse(fallback), isLeftOut };
}

function bindByName(parameters: Parameter[], args: unknown[]): Arguments {
  const options = isOptions(args.at(-1)) ? (args.pop() as Arguments) : {};
  const names = parameters.map(({ name }) => name);
  checkOptions(options, names);
  if (args.slice(names.length).some((value) => value !== undefined)) {
    fail(TypeError, `too many arguments: none follows ${names.at(-1)}`);
  }
  const bound: Arguments = {};
  parameters.forEach(({ name, fallback, isLeftOut }, i) => {
    if (args[i] !== undefined && options[name] !== undefined) fail(TypeError, `${name} was given twice`);
    const value = [args[i], options[name], fallback].find((candidate) => candidate !== undefined);
    if (value === undefined) fail(TypeError, `${name} is missing`);
    if (isLeftOut && value !== null) fail(TypeError, `SciPy's option ${name} is not supported`);
    bound[name] = value;
  });
  return bound;
}

type Callable = (...args: never[]) => unknown;
type Body = (args: Arguments) => unknown;

/**
 * The same as `define`, but it disposes nothing. That is for a body which calls the user's code, since that code may
 * keep the tensors that it makes.
 */
export function defineWithoutScope<F extends Callable>(signature: string, body: Body): F {
  const [name, list] = signature.split(/[()]/);
  const parameters = list.split(', ').map(parseParameter);
  const wrapper = (...args: unknown[]) => calling(name, () => body(bindByName(parameters, args)));
  return Object.defineProperty(wrapper, 'name', { value: name }) as unknown as F;
}

/**
 * A function of type F, with a signature such as `detrend(data, type="linear", !overwriteData)`. Defaults are JSON, and
 * `!` marks a keyword of SciPy's that is left out. Errors begin with the function's name, and temporaries are disposed.
 */
export function define<F extends Callable>(signature: string, body: Body): F {
  return defineWithoutScope<F>(signature, (args) => scope(() => body(args)));
}
