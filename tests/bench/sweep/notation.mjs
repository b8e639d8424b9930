// A case of the sweep is an expression over the names in inputs.mjs. A string is JavaScript, and python-spelling.mjs
// gives its Python. An object has the string as `js`, and any of these:
//   py         the Python, where it is written differently
//   compared   an expression of the result `r` to compare in its place, where several results are right
//   isProduct  at the large size it is a matrix product, which the 128-bit vectors bound

/** The same arguments for each of some functions. */
export const each = (names, args, space = 'nd') => names.split(/\s+/).map((name) => `${space}.${name}(${args})`);
export const pair = (js, py) => ({ js, py });
export const product = (js, py) => ({ js, py, isProduct: true });
export const comparing = (compared, js) => ({ js, compared });
