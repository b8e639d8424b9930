// Prints the names of the rows in all test files, as JSON. It loads the files with a Jest that runs no test.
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
for (const path of files.map((file) => join(folder, file))) {
  if (/matchesNumpy/i.test(readFileSync(path, 'utf8'))) require(path);
}
require('./python').stop();
console.log(JSON.stringify([...require('./rows').declared]));
