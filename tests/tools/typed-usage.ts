// A user's test. It is only compiled.
import { expect } from '@jest/globals';
import * as nd from 'ndwasm';
import 'ndwasm/jest';

declare const loaded: nd.Tensor;
declare const context: CanvasRenderingContext2D;
declare const fromTypesJest: jest.Matchers<void>;

// The type of a result must not grow along a chain of calls.
const shade = nd.expandDims(loaded.sqrt(), -1).multiply(1.3).add([1, 2, 3]).cos().multiply(-127).add(loaded).abs();

expect(shade).toEqualTensor([1, 2]);
expect(shade).not.toBeAllClose(loaded, { rtol: 1e-3, atol: 0 });
fromTypesJest.toBeAllClose([1], { equalNan: false });
// @ts-expect-error There is no such option.
expect(shade).toBeAllClose(0, { tol: 1 });

const pixels: nd.Tensor<'uint8'> = nd.fromImageData(context.getImageData(0, 0, 1, 1));
context.putImageData(nd.toImageData(pixels), 0, 0);
