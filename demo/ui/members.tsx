// The names of a file's members show at once. A header can cost a request, so only those in sight are read.
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCount, formatShape, plural, printable } from '../../js/inspect/text';
import type { Member, View } from '../protocol';
import { show } from './actions';
import { engine, useAnswer } from './engine';

const MOST_LISTED = 2000;
const WIDEST_NAME = 60;
const FEWEST_TO_SEARCH = 13;
/** Fewer than a browser's connections to one server, so that a member that is chosen need not wait. */
const HEADERS_AT_ONCE = 4;

/** The members that are in sight in `list`, which has a child with `data-member` for each. */
function useInSight(list: { current: HTMLElement | null }, content: unknown): string[] {
  const [inSight, setInSight] = useState<string[]>([]);
  useEffect(() => {
    const names = new Set<string>();
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        names[isIntersecting ? 'add' : 'delete']((target as HTMLElement).dataset.member!);
      }
      setInSight([...names]);
    });
    list.current?.querySelectorAll('[data-member]').forEach((button) => observer.observe(button));
    return () => observer.disconnect();
  }, [content]);
  return inSight;
}

const describeMember = ({ header }: Partial<Member>): string =>
  header ? `${header.dtype} ${formatShape(header.shape)}` : header === null ? 'cannot be read' : '';

export function Members({ view, isLoading }: { view: View; isLoading: boolean }) {
  const { members: names = [], request, isTable } = view;
  const list = useRef<HTMLElement>(null);
  const [sought, setSought] = useState('');
  // A pickled member gives way to the values inside it.
  const [described, setDescribed] = useState<ReadonlyMap<string, Member[]>>(new Map());

  const found = useMemo(
    () =>
      names
        .flatMap((name): (Partial<Member> & { name: string })[] => described.get(name) ?? [{ name }])
        .filter(({ name }) => name.toLowerCase().includes(sought.toLowerCase())),
    [view, described, sought],
  );
  const unread = useInSight(list, found)
    .filter((name) => !described.has(name))
    .slice(0, HEADERS_AT_ONCE);
  // Cancelling a load aborts all reads of the file, so the headers are asked for again when a load ends.
  useAnswer(async () => {
    const read = await Promise.all(unread.map(async (name) => [name, await engine.describe(request, name)] as const));
    if (read.length > 0) setDescribed((known) => new Map([...known, ...read]));
  }, [unread, isLoading]);

  useEffect(() => {
    const chosen = list.current?.querySelector<HTMLElement>('[aria-pressed=true]');
    const { scrollTop = 0, clientHeight = 0 } = list.current ?? {};
    if (chosen && Math.abs(chosen.offsetTop - scrollTop - clientHeight / 2) > clientHeight / 2) {
      list.current?.scrollTo(0, chosen.offsetTop - chosen.offsetHeight);
    }
  }, [request.member]);

  const buttons = useMemo(() => {
    const { origin, voidAs, table } = request;
    const button = (member: string | undefined, title: string, about: string, isRead: boolean) => (
      <button
        key={JSON.stringify([member])}
        title={title}
        data-member={isRead ? undefined : member}
        aria-pressed={member === request.member}
        onClick={() => void show({ origin, voidAs, table, member })}
      >
        <b>{title}</b>
        <span>{about}</span>
      </button>
    );
    const whole = isTable ? [button(undefined, 'Whole table', plural(names.length, 'column'), true)] : [];
    const listed = found.slice(0, MOST_LISTED);
    return [
      ...whole,
      ...listed.map((member) =>
        button(member.name, printable(member.name), describeMember(member), 'header' in member),
      ),
    ];
  }, [found]);

  const longest = Math.max(0, ...found.slice(0, MOST_LISTED).map(({ name }) => Math.min(name.length, WIDEST_NAME)));
  if (names.length === 0) return <p class="card note">This file has no members.</p>;
  return (
    <div>
      {(names.length >= FEWEST_TO_SEARCH || found.length >= FEWEST_TO_SEARCH || sought) && (
        <label class="search">
          <input
            name="member"
            placeholder="Find a member"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
          <span>
            {found.length > MOST_LISTED && `The first ${formatCount(MOST_LISTED)} of `}
            {plural(found.length, 'member')}
          </span>
        </label>
      )}
      <nav ref={list} class="members" style={{ '--longest': longest }} aria-label="Members of the file">
        {buttons}
      </nav>
    </div>
  );
}
