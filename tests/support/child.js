const { execFileSync } = require('node:child_process');

/**
 * Runs `job(nd, ...args)` in a new Node process, which must end by itself, and gives its result through JSON.
 * The job is sent as text, so it can use nothing from around it.
 */
function inChildProcess(job, ...args) {
  const script = `
    const nd = require(${JSON.stringify(require.resolve('ndwasm'))});
    Promise.resolve((${job})(nd, ...${JSON.stringify(args)})).then((result) => console.log(JSON.stringify(result)));`;
  return JSON.parse(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 300000 }));
}

module.exports = { inChildProcess };
