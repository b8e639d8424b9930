const { readFileSync } = require('node:fs');
const nd = require('ndwasm');

/** Runs the first block of code under a heading of docs/scipy.md, and gives the value of an expression after it. */
function resultOfExample(heading, expression) {
  const page = readFileSync(`${__dirname}/../../docs/scipy.md`, 'utf8');
  const [, code] = /```js\n([^]*?)```/.exec(page.split(`# ${heading}\n`)[1]);
  const script = code.replace(/import (\{.*\}) from ('.*');/g, 'const $1 = require($2);');
  return new Function('nd', 'require', `${script}\nreturn ${expression};`)(nd, require);
}

module.exports = { resultOfExample };
