import { pathOfSample, type SampleName, SAMPLES } from '../js/inspect/sample-files';
import type { Origin, Request } from './protocol';

const isSample = (name: string): name is SampleName => Object.hasOwn(SAMPLES, name);

/** The file, or its URL. The page and its workers lie in one folder, so a relative URL means the same to all. */
export function sourceOf(origin: Origin): File | string {
  if ('file' in origin) return origin.file;
  if ('sample' in origin) {
    if (isSample(origin.sample)) return new URL(pathOfSample(origin.sample), location.href).href;
    throw new Error(`there is no such sample. Choose one of ${Object.keys(SAMPLES).join(', ')}`);
  }
  const url = URL.canParse(origin.url, location.href) ? new URL(origin.url, location.href) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Error('this is not a web address');
}

export function nameOf(origin: Origin): string {
  if ('file' in origin) return origin.file.name;
  if ('sample' in origin) return isSample(origin.sample) ? SAMPLES[origin.sample].file : origin.sample;
  const name = origin.url.split(/[?#]/)[0].split(/[/\\]/).findLast(Boolean) ?? origin.url;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The same for requests that read one file in one way. */
export const identityOf = ({ origin, voidAs, table }: Request): string => JSON.stringify([origin.key, voidAs, table]);
