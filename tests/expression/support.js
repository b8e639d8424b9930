const { join } = require('node:path');
const { fromFile } = require('../oracle');

const inReference = (name) => fromFile(join(__dirname, 'reference.py'), name);

/** The options of a row whose cases are a text and its variables. */
const AS_IN_PYTHON = { python: inReference('evaluate'), widen: false };

/** One text for each line. */
const lines = (strings) => strings.raw[0].trim().split(/\s*\n\s*/);

module.exports = { AS_IN_PYTHON, inReference, lines };
