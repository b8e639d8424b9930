// Prints the names of the rows in each test file, as JSON. It loads the files with a Jest that runs no test.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const inert = new Proxy(() => {}, { get: () => inert, apply: () => inert });
const describe = (title, body) => body();
describe.each = (table) => (title, body) => table.forEach((row) => (Array.isArray(row) ? body(...row) : body(row)));
Object.assign(globalThis, { describe });
for (const name of ['test', 'it', 'expect', 'jest', 'beforeAll', 'afterAll', 'beforeEach', 'afterEach']) {
  globalThis[name] = inert;
}

const folder = join(__dirname, '..');
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.test.js'));
const { declared } = require('./rows');
const rows = {};
for (const file of files) {
  if (/matchesNumpy/i.test(readFileSync(join(folder, file), 'utf8'))) require(join(folder, file));
  rows[file] = [...declared];
  declared.clear();
}
require('./python').stop();
console.log(JSON.stringify(rows));
