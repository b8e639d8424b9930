// A pickle can refer to one value many times, and so describe far more than it holds. These are the bounds on that.
import { FormatError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { MOST_STEPS } from './machine';

/** Python itself cannot pickle much deeper, and JavaScript's stack has room for this. */
const MOST_DEPTH = 500;
/** What may be made for each byte of a pickle, and besides for any pickle. A unit is a byte or an element. */
const UNITS_PER_BYTE = 8;
const FREE_UNITS = 2 ** 20;

export class Budget {
  private units: number;
  private values = MOST_STEPS;
  private depth = 0;

  constructor(pickleBytes: number) {
    this.units = FREE_UNITS + UNITS_PER_BYTE * pickleBytes;
  }

  spend(units: number): void {
    this.units -= units;
    if (!(this.units >= 0)) fail(FormatError, 'the pickle expands to more than the limit');
  }

  /** JavaScript values have a fixed limit besides, since they lie in a heap that must not fill. */
  spendValues(count: number): void {
    this.spend((this.values -= count) < 0 ? Infinity : count);
  }

  deeper<R>(work: () => R): R {
    if (++this.depth > MOST_DEPTH) fail(FormatError, `the pickle nests deeper than the limit of ${MOST_DEPTH}`);
    const result = work();
    this.depth--;
    return result;
  }
}
