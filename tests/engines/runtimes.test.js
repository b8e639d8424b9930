// Threads and files in Bun and Deno. Each process must also end by itself, without a crash.
const { readFileSync } = require('node:fs');
const { hex, npyOf, temporaryFolder } = require('../files/support');
const { findRuntimes } = require('../support/runtimes');

const place = temporaryFolder();

async function restartThreads(nd, counts) {
  const seen = [];
  for (const threads of counts) {
    nd.configure({ threads });
    await nd.ready();
    seen.push([
      nd.runtime().threads,
      nd
        .arange(2 ** 21)
        .astype('float64')
        .sum()
        .item(),
    ]);
    await nd.shutdown();
    seen.push(nd.runtime().threads);
  }
  // A worker that is ending gets the time to crash the process.
  await new Promise((resolve) => setTimeout(resolve, 300));
  return seen;
}

async function saveAndLoad(nd, path) {
  await nd.save(`${path}.npy`, [1.5, 2]);
  await nd.savezCompressed(`${path}.npz`, { a: await nd.load(`${path}.npy`) });
  return [(await nd.loadNpz(`${path}.npz`)).a.tolist(), (await (await nd.open(`${path}.npy`)).get(1)).item()];
}

for (const { name, run } of findRuntimes()) {
  describe(name, () => {
    test('starts and stops all of its threads, again and again', async () => {
      const counts = [3, 2, 4];
      const sum = 2 ** 20 * (2 ** 21 - 1);
      expect(await run(restartThreads, counts)).toEqual(counts.flatMap((threads) => [[threads, sum], 1]));
    });

    test('ends while its workers are still starting', async () => {
      const job = (nd) => (
        nd.configure({ threads: 4 }),
        nd
          .ones([2 ** 22])
          .sum()
          .item()
      );
      expect(await run(job)).toBe(2 ** 22);
    });

    test("saves NumPy's bytes, and reads files and archives", async () => {
      expect(await run(saveAndLoad, place(name))).toEqual([[1.5, 2], 2]);
      expect(hex(readFileSync(place(`${name}.npy`)))).toBe(hex(npyOf('[1.5, 2]')));
    });
  });
}
