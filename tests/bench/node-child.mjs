// Holds one library, and measures the rows that in-node.mjs sends.
const { file, settings, measurer = 'measure.mjs' } = JSON.parse(process.argv[2]);
const measuring = import(`./${measurer}`);
const library = import(`./libraries/${file}.mjs`).then(({ start }) => start(settings));
process.on('message', async (row) => process.send({ result: await (await measuring).measure(await library, row) }));
process.on('disconnect', () => process.exit());
