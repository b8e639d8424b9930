// Turns the measurements into Markdown tables.
import { duration, figure, geometricMean, table } from './figures.mjs';
import { HEADLINE } from './rows.mjs';

/** Loose enough for float32 sums in any order, and for float16. */
const AGREEMENT = 2e-3;

/** Removes each result that differs from NumPy's, and returns their names. */
export function dropDisagreements(results) {
  return Object.entries(results).flatMap(([library, byRow]) =>
    Object.keys(byRow).flatMap((row) => {
      const [actual, expected] = [byRow[row].checksum, results.NumPy[row].checksum];
      if (Math.abs(actual - expected) <= AGREEMENT * expected) return [];
      delete byRow[row];
      return `${library}: ${row} (checksum ${actual}, NumPy's ${expected})`;
    }),
  );
}

export function report(rows, results, peers) {
  const time = (library, name) => results[library]?.[name]?.milliseconds;
  const ours = ({ name }) => [name, duration(time('ndwasm', name)), duration(time('ndwasm, 1 thread', name))];
  const fastestPeer = ({ name }) =>
    peers.filter((peer) => time(peer, name)).sort((a, b) => time(a, name) - time(b, name))[0];
  const lead = (library, row) => time(library, row.name) / time('ndwasm', row.name);

  const againstPeers = (some) => [
    ['Operation', 'ndwasm', 'On 1 thread', 'Fastest peer', 'Its time ÷ ours', 'numpy-ts ÷ ours', 'NumPy ÷ ours'],
    ...some.map((row) => [
      ...ours(row),
      fastestPeer(row) ?? '',
      ...[fastestPeer(row), 'numpy-ts', 'NumPy'].map((library) => figure(lead(library, row))),
    ]),
  ];
  const perElement = (library, row) => time(library, row?.name) / row?.inputs[0].shape[0];
  const againstOurselves = (some) => [
    ['Operation', 'ndwasm', 'On 1 thread', 'Compared with', 'Time per element ÷ its', 'On 1 thread'],
    ...some.map((row) => {
      const other = rows.find(({ name }) => name === row.against);
      const ratios = ['ndwasm', 'ndwasm, 1 thread'].map((us) => figure(perElement(us, row) / perElement(us, other)));
      return [...ours(row), row.against ?? '', ...ratios];
    }),
  ];

  const sections = [...new Set(rows.map((row) => row.group))].map((group) => {
    const some = rows.filter((row) => row.group === group);
    return `### ${group}\n\n${table(some[0].oursOnly ? againstOurselves(some) : againstPeers(some))}`;
  });
  const leads = rows
    .filter((row) => row.group === HEADLINE && fastestPeer(row))
    .map((row) => lead(fastestPeer(row), row));
  if (leads.length > 0) {
    const [mean, least] = [geometricMean(leads), Math.min(...leads)].map(figure);
    sections.push(`Fastest peer's time ÷ ours over ${leads.length} rows: geometric mean ${mean}, least ${least}.`);
  }
  for (const { name, flops } of rows.filter((row) => row.flops && time('ndwasm, 1 thread', row.name))) {
    const { milliseconds, fastest } = results['ndwasm, 1 thread'][name];
    const [usual, best] = [milliseconds, fastest].map((each) => figure(flops / each / 1e6));
    sections.push(`${name}: ${usual} GFLOP/s on one thread, and ${best} in the fastest call.`);
  }
  return sections.join('\n\n');
}
