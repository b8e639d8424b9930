import { expose, transferHandlers } from 'comlink';
import * as nd from 'ndwasm';
import type { Extreme, Request } from '../protocol';
import { cells, valueAt, wholeValueAt } from './cells';
import { line } from './line';
import { picture } from './picture';
import { pointedAt } from './pointing';
import { cancel, fileOf, selectionOf, show } from './session';
import { placeOfExtreme, summarize } from './summary';

const scoped =
  <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
  (...args: Args): Result =>
    nd.scope(() => work(...args));

const threadsStarted = nd.ready();
transferHandlers.set('ndwasm', nd.comlinkHandler);

const engine = {
  show,
  cancel,
  describe: (request: Request, member: string) => fileOf(request).describe(member),
  firstReadable: (request: Request) => fileOf(request).firstReadable(),
  line: scoped(line),
  picture: scoped(picture),
  pointedAt: scoped(pointedAt),
  cells: scoped(cells),
  valueAt: scoped(valueAt),
  wholeValueAt: scoped(wholeValueAt),
  async summary(id: number) {
    await threadsStarted;
    return scoped(summarize)(selectionOf(id).tensor);
  },
  placeOfExtreme: (id: number, extreme: Extreme, missing?: number) =>
    placeOfExtreme(selectionOf(id).tensor, extreme, missing),
  npy: (id: number) => new Blob([nd.serializeNpy(selectionOf(id).tensor)]),
};

export type Engine = typeof engine;

expose(engine);
