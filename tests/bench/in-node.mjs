// Gives each library a process of its own, so that no other's garbage disturbs it.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export function inNode(execPath) {
  const children = [];
  return {
    /** Resolves to a function that measures a row. */
    async load(library) {
      const child = fork(new URL('node-child.mjs', import.meta.url), [JSON.stringify(library)], { execPath });
      children.push(child);
      const crashed = once(child, 'exit').then(() => undefined);
      return async (row) => {
        child.send(row);
        const reply = await Promise.race([once(child, 'message'), crashed]);
        if (!reply) throw new Error(`${library.file} ended during ${row.name}`);
        return reply[0].result;
      };
    },
    close: () => children.forEach((child) => child.connected && child.disconnect()),
  };
}
