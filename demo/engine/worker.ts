import { expose } from 'comlink';
import * as nd from 'ndwasm';
import { cells, valueAt } from './cells';
import { line, picture } from './plots';
import { cancel, selectionOf, show } from './session';
import { summarize } from './summary';

const scoped =
  <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
  (...args: Args): Result =>
    nd.scope(() => work(...args));

const threadsStarted = nd.ready();

const engine = {
  show,
  cancel,
  line: scoped(line),
  picture: scoped(picture),
  cells: scoped(cells),
  valueAt: scoped(valueAt),
  async summary(id: number) {
    await threadsStarted;
    return scoped(summarize)(selectionOf(id).tensor);
  },
  npy: (id: number) => new Blob([nd.serializeNpy(selectionOf(id).tensor)]),
};

export type Engine = typeof engine;

expose(engine);
