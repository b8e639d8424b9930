/** Fewer and larger writes are far quicker for a file of many small tensors. */
const BATCH_BYTES = 2 ** 18;

/** Gathers small chunks into larger ones, and counts the bytes. */
export class Batcher {
  position = 0;
  private batch = new Uint8Array(BATCH_BYTES);
  private used = 0;

  *add(bytes: Uint8Array): Generator<Uint8Array> {
    this.position += bytes.length;
    if (this.used + bytes.length > BATCH_BYTES) yield* this.flush();
    if (bytes.length > BATCH_BYTES) return yield bytes;
    this.batch.set(bytes, this.used);
    this.used += bytes.length;
  }

  *flush(): Generator<Uint8Array> {
    if (this.used > 0) yield this.batch.slice(0, this.used);
    this.used = 0;
  }
}
