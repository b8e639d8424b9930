const { inspect } = require('node:util');
const nd = require('ndwasm');
const { callPython, fromFile } = require('../../oracle');

const bytesOf = (text) => new Uint8Array(Buffer.from(text));

/** Calls a function of text.py. */
const inPython = (name, ...args) => callPython(fromFile(`${__dirname}/text.py`, name), ...args);

/** A table as `{ 'name: dtype': values }`, with dates in ISO 8601. */
function columnsOf(table) {
  const entryOf = (name, values) => [
    `${name}: ${values.dtype}`,
    (values.dtype.startsWith('datetime') ? values.astype('str') : values).tolist(),
  ];
  return Object.fromEntries(table.fieldNames.map((name) => entryOf(name, table.field(name))));
}

/** A test for each `[text, options, keywords]`. The keywords are Python source, for options that JSON cannot hold. */
function readsLikeNumpy(name, cases) {
  const titleOf = (row) => inspect(row.slice(0, 2), { breakLength: Infinity, compact: true, depth: 4 });
  test.each(cases.map((row) => [titleOf(row), row]))('%s', async (_, [text, options = {}, keywords = '']) => {
    const ours = await nd[name](bytesOf(text), options).then(
      (result) => [result].flat().map((tensor) => nd.serializeNpy(tensor)),
      (error) => error.name,
    );
    expect(inPython('difference', name, bytesOf(text), JSON.stringify(options), keywords, ours)).toBe('');
  });
}

module.exports = { bytesOf, inPython, columnsOf, readsLikeNumpy };
