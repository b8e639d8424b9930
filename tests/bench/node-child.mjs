// Holds one library, and measures the rows that in-node.mjs sends.
import { measure } from './measure.mjs';

const { file, settings } = JSON.parse(process.argv[2]);
const library = import(`./libraries/${file}.mjs`).then(({ start }) => start(settings));
process.on('message', async (row) => process.send({ result: await measure(await library, row) }));
process.on('disconnect', () => process.exit());
