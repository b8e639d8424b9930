// The bytes of an .npz archive.
import { native } from '../core/native';
import type { Tensor } from '../core/tensor';
import { Batcher } from './batcher';
import { crc32, recode } from './deflate';
import { forEachPiece, npyChunks, npySize } from './serialize';
import type { Task } from './task';

/** As ZipMember in cpp/io/zip.h. */
type Member = [name: string, isDeflated: boolean, crc: number, packedSize: number, size: number, start: number];
type Chunks = AsyncGenerator<Uint8Array, Member>;

const recordOf = native<(kind: 'local' | 'descriptor' | 'entry', ...member: Member) => Tensor>('zipRecord');
const endOf = native<(count: number, start: number, size: number) => Tensor>('zipEnd');

function bytesFrom(task: Task, make: () => Tensor): Uint8Array {
  const tensor = task.run(make);
  const bytes = tensor.tobytes();
  tensor.dispose();
  return bytes;
}

/** Fails for a name that no archive can hold. */
export function checkMemberName(name: string): void {
  recordOf('local', `${name}.npy`, false, 0, 0, 0, 0).dispose();
}

/** The CRC goes in front, where readers that stream an archive need it, and so takes a pass of its own. */
async function* storedMember(name: string, tensor: Tensor, start: number, task: Task): Chunks {
  let crc = 0;
  task.run(() => forEachPiece(tensor, (bytes) => (crc = crc32(bytes, crc))));
  const size = npySize(tensor);
  const member: Member = [name, false, crc, size, size, start];
  yield bytesFrom(task, () => recordOf('local', ...member));
  yield* npyChunks(tensor, task);
  return member;
}

async function* deflatedMember(name: string, tensor: Tensor, start: number, task: Task): Chunks {
  yield bytesFrom(task, () => recordOf('local', name, true, 0, 0, 0, start));
  const size = npySize(tensor);
  const plain = npyChunks(tensor, task);
  let crc = 0;
  let packedSize = 0;
  const pull = async (): Promise<Uint8Array | undefined> => {
    const { value } = await plain.next();
    if (value !== undefined) crc = crc32(value, crc);
    return value;
  };
  const packed = recode('deflate', size, pull, (cause) => task.failBecause(cause));
  try {
    for (let bytes; (bytes = await packed.next());) {
      packedSize += bytes.length;
      yield bytes;
    }
  } finally {
    await packed.cancel();
  }
  const member: Member = [name, true, crc, packedSize, size, start];
  yield bytesFrom(task, () => recordOf('descriptor', ...member));
  return member;
}

export async function* npzChunks(
  tensors: Map<string, Tensor>,
  compress: boolean,
  task: Task,
): AsyncGenerator<Uint8Array> {
  const members: Member[] = [];
  const file = new Batcher();
  async function* chunksOf(name: string, tensor: Tensor): AsyncGenerator<Uint8Array> {
    members.push(yield* (compress ? deflatedMember : storedMember)(`${name}.npy`, tensor, file.position, task));
  }
  for (const [name, tensor] of tensors) for await (const bytes of chunksOf(name, tensor)) yield* file.add(bytes);
  const start = file.position;
  for (const member of members) yield* file.add(bytesFrom(task, () => recordOf('entry', ...member)));
  yield* file.add(bytesFrom(task, () => endOf(members.length, start, file.position - start)));
  yield* file.flush();
}
