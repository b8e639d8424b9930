// The built module, for a server to give to pages.
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

module.exports = { LIBRARY: readFileSync(join(dirname(require.resolve('ndwasm')), 'index.mjs')) };
