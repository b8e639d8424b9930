// A worker that computes one expression. Ending a worker is the only way to stop a computation, and ending this one
// leaves the open file as it is. Its tensors are copies, so an expression cannot change the file's values either.
import { expose, transferHandlers } from 'comlink';
import * as nd from 'ndwasm';

// Firefox can hang when a worker starts others, which would be risked anew with each expression.
nd.configure({ threads: 1 });
transferHandlers.set('ndwasm', nd.comlinkHandler);

const calculator = {
  evaluate(text: string, variables: Record<string, nd.Tensor>): nd.Tensor {
    const result = nd.evaluate(text, variables);
    if (!Array.isArray(result)) return result;
    throw new TypeError(`the expression gives ${result.length} arrays. Choose one by putting [0] or another after it`);
  },
};

export type Calculator = typeof calculator;

expose(calculator);
