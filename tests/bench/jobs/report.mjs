// Turns the records of a suite into Markdown.
import { duration, figure, geometricMean, table } from '../figures.mjs';

const WORST_SHOWN = 40;

const ratio = (record, library) => record.milliseconds[library] / record.milliseconds.NumPy;
const meanRatio = (records, library) => figure(geometricMean(records.map((record) => ratio(record, library))));
const worstFirst = (records, library) => records.toSorted((a, b) => ratio(b, library) - ratio(a, library));

const timesTable = (heading, records, libraries) =>
  table([
    [heading, 'NumPy', ...libraries, ...libraries.map((library) => `${library} ÷ NumPy`)],
    ...records.map((record) => [
      `\`${record.name}\`${record.isProduct ? ' (product)' : ''}`,
      ...['NumPy', ...libraries].map((library) => duration(record.milliseconds[library])),
      ...libraries.map((library) => figure(ratio(record, library))),
    ]),
  ]);

/** Large matrix products count in the mean, but not as the worst or against the limit. */
function verdict(records, library, limit) {
  const bounded = worstFirst(records, library).filter((record) => !record.isProduct);
  const worst = bounded.slice(0, 1).map((record) => `, worst ${figure(ratio(record, library))} (\`${record.name}\`)`);
  const over = bounded.filter((record) => ratio(record, library) > limit).length;
  const mean = meanRatio(records, library);
  return `${library} ÷ NumPy over ${records.length} rows: geometric mean ${mean}${worst}, ${over} above ${limit}.`;
}

function meansByGroup(records, library) {
  const groups = [...new Set(records.map(({ name }) => name.split('/')[0]))];
  const means = (group) =>
    ['small', 'large'].map((size) =>
      meanRatio(
        records.filter(({ name }) => name.includes(`${group}/${size}:`)),
        library,
      ),
    );
  const rows = [...groups.map((group) => [group, ...means(group)]), ['all', ...means('')]];
  return table([[`${library} ÷ NumPy`, 'Small', 'Large'], ...rows]);
}

export const REPORTS = {
  programs: (records, libraries) => [
    '### Whole programs',
    timesTable('Program', records, libraries),
    ...libraries.map((library) => verdict(records, library, 2.5)),
  ],
  scipy: (records, libraries) =>
    [
      '### Beside SciPy and Pillow',
      timesTable('Job', records, libraries),
      ...libraries.map((library) => verdict(records, library, 2.5)),
    ].map((text) => text.replaceAll('NumPy', 'Python')),
  sweep: (records, libraries, { all }) => [
    '### Every function, the worst first',
    timesTable('Call', worstFirst(records, libraries[0]).slice(0, all ? Infinity : WORST_SHOWN), libraries),
    meansByGroup(records, libraries[0]),
    ...libraries.map((library) => verdict(records, library, 3)),
    'A large matrix product, marked (product), counts in the means alone.',
  ],
};
