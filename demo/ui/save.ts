import { printable } from '../../js/inspect/text';
import { complain } from './actions';
import { engine } from './engine';
import { state } from './store';

const DOWNLOAD_LIFETIME_MS = 60_000;

/** Offers the selection as a .npy file, unless the controls say something other than what is on show. */
export async function save(): Promise<void> {
  const { view, pending, draft } = state;
  const { name, request, array } = view!;
  const refuse = (reason: string): void => complain(`${printable(name)}: nothing was saved, because ${reason}.`);
  if (pending) return refuse('the values are still loading. Save again when they are on show');
  if (draft !== undefined && draft.trim() !== (request.index ?? '')) {
    return refuse('the text in the box is not applied. Press Enter to apply it, or Escape to drop it');
  }
  const { selection, part } = array!;
  const extent = selection.isComputed ? 'computed' : part === undefined ? request.index && 'part' : `part${part}`;
  const stem = [name.replace(/\.\w+$/, ''), request.member, extent, request.cast].filter(Boolean).join('-');
  const href = URL.createObjectURL(await engine.npy(selection.id));
  Object.assign(document.createElement('a'), { href, download: `${stem}.npy` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}
