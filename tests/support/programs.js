// Finds the browsers and runtimes that tests start.
const { accessSync, constants } = require('node:fs');
const { delimiter, join } = require('node:path');

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function locate({ setting, programs }) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  return (process.env[setting] ? [process.env[setting]] : onPath).find(isExecutable);
}

/**
 * Those of `wanted` that are installed, each with its `path`: the one in the variable `setting`, or else one of
 * `programs` on the PATH. A missing one is reported, and is an error if NDWASM_REQUIRE_BROWSERS is 1.
 */
function findPrograms(wanted) {
  return wanted.flatMap((entry) => {
    const path = locate(entry);
    if (path) return [{ ...entry, path }];
    const { name, setting, programs } = entry;
    const message = `${name} was not found: put ${programs[0]} on the PATH, or set ${setting} to its path.`;
    if (process.env.NDWASM_REQUIRE_BROWSERS === '1') throw new Error(message);
    process.stderr.write(`${message} Its tests do not run.\n`);
    return [];
  });
}

module.exports = { findPrograms };
