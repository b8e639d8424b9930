// Whether two responses are of one version of a file (RFC 9110, section 8.8). Comparing them needs no If-Range or
// If-Match, which from another origin would need the server's permission.
import { serverTime } from './retry';

/** Within this time of its last change, a file can change again and keep its date. */
const DATE_RESOLUTION_MS = 1000;

function strongTag({ headers }: Response): string | undefined {
  const tag = headers?.get('etag');
  return tag && !tag.startsWith('W/') ? tag : undefined;
}

/** Strong ETags decide alone, since mirrors of one file each have their own date. */
export function hasChanged(first: Response, later: Response): boolean {
  const deciding = strongTag(first) && strongTag(later) ? ['etag'] : ['etag', 'last-modified'];
  return deciding.some((name) => {
    const [before, now] = [first, later].map(({ headers }) => headers.get(name)?.replace(/^W\//, ''));
    return before !== undefined && now !== undefined && before !== now;
  });
}

/** A text that is the same only for the same bytes, if the response has one. A weak ETag says that they may differ. */
export function strongValidator(response: Response): string | undefined {
  const { headers } = response;
  if (headers?.get('etag')) return strongTag(response);
  const date = headers?.get('last-modified') ?? '';
  return serverTime(headers) - Date.parse(date) >= DATE_RESOLUTION_MS ? date : undefined;
}
