// Runs jobs in Bun and Deno.
const { execFile } = require('node:child_process');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { promisify } = require('node:util');
const { findPrograms } = require('./programs');

const ENTRY = pathToFileURL(join(dirname(require.resolve('ndwasm')), 'node.mjs'));

const RUNTIMES = [
  { name: 'Bun', setting: 'NDWASM_BUN', programs: ['bun'], flags: ['--no-install'] },
  {
    name: 'Deno',
    setting: 'NDWASM_DENO',
    programs: ['deno'],
    flags: ['--no-lock', '--allow-read', '--allow-write', '--allow-net=127.0.0.1'],
  },
];
// Neither is to look for updates or to send a report of a crash.
const OFFLINE = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

/**
 * The runtimes that are installed, each as `{ name, run(job, ...args) }`. That runs `job(nd, ...args)` in a new
 * process, which must end by itself, and gives its result through JSON. The job is sent as text.
 */
function findRuntimes() {
  return findPrograms(RUNTIMES).map(({ name, path, flags }) => ({
    name,
    async run(job, ...args) {
      const options = { env: { ...process.env, ...OFFLINE }, timeout: 100000, maxBuffer: Infinity };
      const running = promisify(execFile)(path, ['run', ...flags, '-'], options);
      running.child.stdin.end(`
        import * as nd from ${JSON.stringify(ENTRY)};
        process.stdout.write(JSON.stringify(await (${job})(nd, ...${JSON.stringify(args)})));`);
      return JSON.parse((await running).stdout);
    },
  }));
}

module.exports = { findRuntimes };
