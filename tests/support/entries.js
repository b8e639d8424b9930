// The entries that are built from js/entries, by name: `ENTRIES.signal` is `require('ndwasm/signal')`.
const { readdirSync } = require('node:fs');
const { dirname, join } = require('node:path');

const ENTRY_NAMES = readdirSync(join(dirname(require.resolve('ndwasm')), 'entries'));

/** Each is loaded on first use. */
const ENTRIES = {};
for (const name of ENTRY_NAMES) {
  Object.defineProperty(ENTRIES, name, { enumerable: true, get: () => require(`ndwasm/${name}`) });
}

module.exports = { ENTRIES, ENTRY_NAMES };
