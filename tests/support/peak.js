const { existsSync, readFileSync } = require('node:fs');

/** The most memory that this process has held. Linux's maxRSS would start from that of the process that spawned it. */
module.exports = function peakBytes() {
  if (!existsSync('/proc/self/status')) return process.resourceUsage().maxRSS * 1024;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] * 1024;
};
