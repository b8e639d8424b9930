// Measures one library in a process of its own, so that no other's threads or garbage disturb it.
import { readFileSync } from 'node:fs';
import { measure } from './measure.mjs';

const { file, settings, rows } = JSON.parse(readFileSync(0, 'utf8'));
const { start } = await import(`./libraries/${file}.mjs`);
const results = await measure(await start(settings), rows);
// Some of the peers print, and some keep the process alive.
process.stdout.write(`\n${JSON.stringify(results)}`, () => process.exit());
