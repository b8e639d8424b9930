// Gets the values that a query asks for: reads them, and has them computed if it is a formula.
import { releaseProxy, wrap } from 'comlink';
import type * as nd from 'ndwasm';
import type { IndexPart } from '../../js/inspect/index-text';
import type { Assistant, Request } from '../protocol';
import type { Calculator } from './calculator';
import type { OpenFile } from './open-file';
import type { Formula, Query } from './query';

/** A request that is being served. */
export interface Job {
  request: Request;
  file: OpenFile;
  signal: AbortSignal;
  assistant: Assistant;
}

/** The values behind what is on show, by how they were made, so that a cast or a new formula need not read again. */
export type Stock = Map<string, nd.Tensor>;

const abortOf = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
  });

async function compute({ text, inputs }: Formula, values: nd.Tensor[], { assistant, signal }: Job): Promise<nd.Tensor> {
  const calculator = wrap<Calculator>(await Promise.race([assistant.startCalculator(), abortOf(signal)]));
  const variables = Object.fromEntries(inputs.map(({ name }, i) => [name, values[i]]));
  try {
    return await Promise.race([calculator.evaluate(text, variables), abortOf(signal)]);
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) throw error;
    error.message = inputs.reduce((message, { name, written }) => message.replace(name, written), error.message);
    throw error;
  } finally {
    calculator[releaseProxy]();
  }
}

/** Takes what it can from `old`, and leaves in `stock` all that it has used. */
export async function select(query: Query, job: Job, old: Stock, stock: Stock): Promise<nd.Tensor> {
  const { request, file, signal } = job;
  async function stocked(recipe: IndexPart[] | string, make: () => Promise<nd.Tensor>): Promise<nd.Tensor> {
    const key = JSON.stringify([file.identity, request.member, recipe]);
    const values = stock.get(key) ?? old.get(key) ?? (await make());
    stock.set(key, values);
    return values;
  }
  const read = (index: IndexPart[]): Promise<nd.Tensor> =>
    stocked(index, () => file.reading(signal, async ({ array }) => (await array(request.member)).get(...index)));

  if ('index' in query) return read(query.index);
  const values: nd.Tensor[] = [];
  for (const { index } of query.inputs) values.push(await read(index));
  return stocked(request.index ?? '', () => compute(query, values, job));
}
