// The storages that the running calls read and write.
import type { Storage } from './storage';

/** A stack. For each call its operands come first, and then its new results. */
export const pinned: Storage[] = [];
/** Where in the frame the address of each operand among them stands. */
export const slots: number[] = [];

export function hold(storage: Storage): number {
  const address = storage.pin();
  pinned.push(storage);
  return address;
}

export function heldAt(address: number): Storage | undefined {
  for (let i = pinned.length - 1; i >= 0; i--) if (pinned[i].block!.address === address) return pinned[i];
  return undefined;
}
