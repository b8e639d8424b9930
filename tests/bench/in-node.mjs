// Gives each library a process of its own, so that no other's garbage disturbs it.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export function inNode(execPath) {
  const children = [];
  return {
    /** Resolves to a function that measures a row, and whose `end` stops the process. */
    async load(library) {
      const child = fork(new URL('node-child.mjs', import.meta.url), [JSON.stringify(library)], { execPath });
      children.push(child);
      const exited = once(child, 'exit').then(() => undefined);
      const measure = async (row) => {
        child.send(row);
        const reply = await Promise.race([once(child, 'message'), exited]);
        if (!reply) throw new Error(`${library.file} ended during ${row.name}`);
        return reply[0].result;
      };
      const end = () => {
        child.disconnect();
        return exited;
      };
      return Object.assign(measure, { end });
    },
    close: () => children.forEach((child) => child.connected && child.disconnect()),
  };
}
