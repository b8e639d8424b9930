// Writes what is on show as the query of the page's address, and reads it back. Anyone may have written an address.
import { layoutOf, type Look, MODES } from '../layout';
import { type PaletteName, PALETTES } from '../palettes';
import { positionOf } from '../positions';
import { type Colouring, type Origin, RANGES, type Request, SCALES, type View } from '../protocol';
import { TABLE_CHOICES, type TableChoice } from '../readings';

const DEFAULT_SAMPLE = 'waves';

/** An address holds no more of a file on the user's computer than its name. */
export type NamedOrigin = { url: string } | { sample: string } | { file: string };

export interface Address {
  origin: NamedOrigin;
  choices: Omit<Request, 'origin'>;
  look: Omit<Look, 'place'>;
  /** The look's place, as a position in the file's array. */
  position?: number[];
}

function named(origin: Origin): NamedOrigin {
  if ('file' in origin) return { file: origin.file.name };
  return 'url' in origin ? { url: origin.url } : { sample: origin.sample };
}

export function queryFor({ request: { origin, ...choices }, array }: View, look: Look): string {
  const { place, isMarked, hasAlpha, zoom, ...plain } = look;
  const values = {
    ...{ ...named(origin), ...choices, ...plain },
    [isMarked ? 'mark' : 'at']:
      place && array && positionOf(array.selection.tracks, layoutOf(array.selection, look).place),
    alpha: hasAlpha ? 1 : undefined,
    zoom: zoom?.map((value) => Number(value.toFixed(3))),
  };
  // These characters are harmless in a query, and keep indices and URLs readable.
  const escape = (text: string): string =>
    String(new URLSearchParams({ '': text })).replace(/%(2C|3A|2F|28|29|5B|5D)/g, decodeURIComponent);
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return `?${given.map(([name, value]) => name + escape(String(value))).join('&')}`;
}

export function parseQuery(search: string): Address {
  const query = new URLSearchParams(search);
  const text = (name: string): string | undefined => query.get(name) || undefined;
  const oneOf = <T extends string>(name: string, options: readonly T[]): T | undefined =>
    options.find((option) => option === text(name));
  const numbers = (name: string): number[] | undefined => {
    const list = text(name)?.split(',').map(Number);
    return list?.every(Number.isFinite) ? list : undefined;
  };
  const [url, file] = [text('url'), text('file')];
  const [low = 0, high = 0] = numbers('range') ?? [];
  const isChoice = (name: string): name is TableChoice => Object.hasOwn(TABLE_CHOICES, name);
  return {
    origin: url ? { url } : file ? { file } : { sample: text('sample') ?? DEFAULT_SAMPLE },
    choices: {
      voidAs: text('voidAs'),
      table: text('table')?.split(',').filter(isChoice),
      member: query.get('member') ?? undefined,
      index: text('index')?.trim(),
      part: numbers('part')?.[0],
      cast: text('cast'),
    },
    position: numbers('mark') ?? numbers('at'),
    look: {
      mode: oneOf('mode', MODES),
      axes: numbers('axes'),
      isMarked: query.has('mark'),
      zoom: numbers('zoom'),
      palette: oneOf('palette', Object.keys(PALETTES) as PaletteName[]),
      range: low < high ? [low, high] : (oneOf('range', Object.keys(RANGES)) as Colouring['range'] | undefined),
      scale: oneOf('scale', SCALES),
      hasAlpha: query.has('alpha'),
    },
  };
}
