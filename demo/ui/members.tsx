import { formatShape, printable } from '../../js/inspect/text';
import type { Request, View } from '../protocol';

export function Members({
  view: { members = [], request },
  onShow,
}: {
  view: View;
  onShow: (request: Request) => void;
}) {
  if (members.length === 0) return <p class="card note">This archive has no members.</p>;
  const { origin, voidAs } = request;
  return (
    <nav class="members" aria-label="Members of the archive">
      {members.map(({ name, header }) => (
        <button aria-pressed={name === request.member} onClick={() => onShow({ origin, voidAs, member: name })}>
          <b>{printable(name)}</b>
          {header && <span>{`${header.dtype} ${formatShape(header.shape)}`}</span>}
          {header === null && <span>cannot be read</span>}
        </button>
      ))}
    </nav>
  );
}
