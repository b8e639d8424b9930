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
      {members.map((member) => (
        <button
          aria-pressed={member.name === request.member}
          onClick={() => onShow({ origin, voidAs, member: member.name })}
        >
          <b>{printable(member.name)}</b>
          <span>{'error' in member ? 'cannot be read' : `${member.dtype} ${formatShape(member.shape)}`}</span>
        </button>
      ))}
    </nav>
  );
}
