// All that a user can do to the state.
import { partsOf } from '../../js/inspect/storage';
import { explain, formatShape, printable } from '../../js/inspect/text';
import { layoutOf, leadingTo, type Look } from '../layout';
import { fromStart, placeOf, tracksOf } from '../positions';
import type { Origin, Request, View } from '../protocol';
import type { Address } from './address';
import { isAbort } from './engine';
import { recordSoon } from './history';
import { cancel, load, type NextLook } from './loading';
import { state, update } from './store';

export type Choice = { file: File } | { url: string } | { sample: string };

/** An address whose file the user has been asked to pick again. */
let awaited: { name: string; address: Address } | undefined;

/** Keys outlive the page in its history, so they cannot be counted from one. */
const originOf = (choice: Choice): Origin => ({ ...choice, key: Math.random() });

const coloursOf = ({ palette, range, scale, hasAlpha }: Look): Look => ({ palette, range, scale, hasAlpha });

const forAnotherPart = (look: Look): Look => ({ ...coloursOf(look), mode: look.mode, axes: look.axes });

const placeIn = ({ array }: View, position: number[]): number[] | undefined =>
  array && placeOf(array.selection.tracks, array.selection.shape, position);

export const complain = (message: string): void => update({ problem: { message } });

/** An abort only says that the page has moved on. */
export const complainOf = (error: unknown): void => void (isAbort(error) || complain(explain(error)));

export function changeLook(changes: Look): void {
  update({ look: { ...state.look, ...changes } });
  if (state.view) recordSoon(state.view, state.look);
}

/** Shows another file or member from its start. */
export async function show(request: Request): Promise<void> {
  const isNewFile = request.origin.key !== state.view?.request.origin.key;
  if ((await load(request, () => ({}))) && isNewFile) scrollTo(0, 0);
}

export function open(choice: Choice): void {
  const origin = originOf(choice);
  if (!state.view && 'file' in choice && awaited?.name === choice.file.name) void visit(awaited.address, origin);
  else void show({ origin });
}

function askForFile(name: string, address: Address): void {
  awaited = { name, address };
  cancel();
  update({ view: undefined, pending: undefined });
  complain(
    `${printable(name)}: a page cannot open a file on your computer by itself. Pick or drop it to see this view.`,
  );
}

/** Shows what an address says. If that fails the page is emptied, since it would show something else. */
export async function visit(address: Address, known?: Origin): Promise<void> {
  const { origin: named, choices, look, position } = address;
  update({ draft: undefined });
  if (!known && 'file' in named) return askForFile(named.file, address);
  const origin = known ?? originOf(named as Choice);
  const nextLook: NextLook = (_, view) => {
    const place = position && placeIn(view, position);
    return { ...look, place, isMarked: look.isMarked && place !== undefined };
  };
  if ((await load({ ...choices, origin }, nextLook, 'replaceState')) !== false) return;
  const { problem } = state;
  const isNarrowed = [choices.member, choices.index, choices.cast].some((choice) => choice !== undefined);
  const whole = isNarrowed ? [{ label: 'Open the whole file', request: { origin } }] : [];
  update({ view: undefined, problem: problem && { ...problem, remedies: problem.remedies ?? whole } });
}

/** The request that is under way for the array on show, or else the one on show. A further choice builds on it. */
export function wantedRequest(): Request {
  const [shown, pending] = [state.view!.request, state.pending?.request];
  return pending?.origin.key === shown.origin.key && pending.member === shown.member ? pending : shown;
}

/** Shows what the box says, with `changes`. */
export function apply(changes: Pick<Request, 'cast'> = {}): void {
  const [shown, wanted] = [state.view!.request, wantedRequest()];
  const index = (state.draft ?? wanted.index)?.trim() || undefined;
  const request = { ...wanted, ...changes, index, part: index ? undefined : wanted.part };
  const isSame = request.index === shown.index && request.part === shown.part;
  void load(request, isSame ? (look) => look : coloursOf);
}

export function showPart(part: number, nextLook: NextLook = forAnotherPart): void {
  update({ draft: undefined });
  void load({ ...wantedRequest(), index: undefined, part }, nextLook);
}

export function markPlace(place: number[]): void {
  changeLook(leadingTo(layoutOf(state.view!.array!.selection, state.look), place));
}

/** Goes to a position of the file's array, which may lie in another part. A negative one counts from the end. */
export function goTo(typed: number[], isMarked: boolean): void {
  const { name, array } = state.view!;
  const { stored, selection, part } = array!;
  const position = selection.tracks.map(({ length }, axis) => fromStart(typed[axis], length));
  const place = placeIn(state.view!, position);
  update({ problem: undefined });
  if (place) return isMarked ? markPlace(place) : changeLook({ place });
  if (part === undefined || !placeOf(tracksOf([], stored.shape), stored.shape, position)) {
    return complain(`${printable(name)}: position ${formatShape(typed)} is not among the values on show.`);
  }
  showPart(partsOf(stored).holding(position), (look, view) => ({
    ...forAnotherPart(look),
    place: placeIn(view, position),
    isMarked,
  }));
}
