import type { NpyHeader } from 'ndwasm';
import { isNumeric, kindOf } from '../inspect/dtypes';
import type { ArrayFile, StoredArray } from '../inspect/source';
import { describeStorage, headerOf, partsOf } from '../inspect/storage';
import { Statistics, statisticsRows } from '../inspect/statistics';
import { formatBytes, formatShape, plural } from '../inspect/text';
import { blaming, describeError, type Reading, withFile } from './files';
import { aligned, indented, print, printError } from './terminal';

interface Options {
  stats?: boolean;
  json?: boolean;
}

type ArrayReport = NpyHeader & { stats?: Statistics };
type MemberReport = { name: string } & (ArrayReport | { error: string });
type FileReport = { file: string } & (ArrayReport | { members: MemberReport[] });

async function reportArray(array: StoredArray, { stats }: Options): Promise<ArrayReport> {
  if (!stats || !isNumeric(array.dtype)) return headerOf(array);
  const statistics = new Statistics();
  const parts = partsOf(array);
  for (let part = 0; part < parts.count; part++) {
    const values = await array.get(...parts.at(part));
    statistics.add(values);
    values.dispose();
  }
  return { ...headerOf(array), stats: statistics };
}

async function reportFile(path: string, file: ArrayFile, { member }: Reading, options: Options): Promise<FileReport> {
  if (!file.names || member !== undefined)
    return { file: path, ...(await reportArray(await file.array(member), options)) };
  const members: MemberReport[] = [];
  for (const name of file.names) {
    try {
      members.push({ name, ...(await reportArray(await file.array(name), options)) });
    } catch (error) {
      members.push({ name, error: describeError(error, path).replace(/^member (['"]).*?\1: /, '') });
    }
  }
  return { file: path, members };
}

const statisticsOf = ({ stats, dtype }: ArrayReport): string[][] => (stats ? statisticsRows(stats, kindOf(dtype)) : []);

function memberRow(member: MemberReport): string[] {
  if ('error' in member) return [member.name, `cannot be read: ${member.error}`];
  const { name, dtype, shape, nbytes } = member;
  const statistics = statisticsOf(member).map((row) => row.join(' '));
  return [name, dtype, formatShape(shape), formatBytes(nbytes), describeStorage(member), ...statistics];
}

function linesOf(report: FileReport): string[] {
  if ('members' in report) {
    return [
      `${report.file}: ${plural(report.members.length, 'member')}`,
      ...indented(aligned(report.members.map(memberRow))),
    ];
  }
  const rows = [
    ['dtype', report.dtype],
    ['shape', formatShape(report.shape)],
    ['size', formatBytes(report.nbytes)],
    ['stored', describeStorage(report)],
  ];
  return [report.file, ...indented(aligned([...rows, ...statisticsOf(report)]))];
}

/** Reports on every file that can be read, and gives the exit code. */
export async function info(paths: string[], reading: Reading, options: Options): Promise<number> {
  const reports: (FileReport | { file: string; error: string })[] = [];
  let failures = 0;
  const fail = (message: string): void => {
    printError(message);
    failures++;
  };
  for (const path of paths) {
    try {
      const report = await withFile(path, reading, (file) =>
        blaming(path, () => reportFile(path, file, reading, options)),
      );
      reports.push(report);
      if (!options.json) print(linesOf(report));
      const unread = 'members' in report ? report.members.filter((member) => 'error' in member).length : 0;
      if (unread > 0) fail(`${path}: ${plural(unread, 'member')} cannot be read`);
    } catch (error) {
      reports.push({ file: path, error: describeError((error as Error).cause ?? error, path) });
      fail(describeError(error));
    }
  }
  if (options.json) print(JSON.stringify(reports, null, 2).split('\n'));
  return failures > 0 ? 2 : 0;
}
