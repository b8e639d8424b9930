import { useLayoutEffect, useState } from 'preact/hooks';
import { printable } from '../../js/inspect/text';
import { complain, open } from './actions';

const NAMES_SHOWN = 3;

function take({ files, items }: DataTransfer): void {
  const names = [...files].map(({ name }) => printable(name));
  if (files.length > 1) {
    const some = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');
    complain(`${some}: the viewer shows one file at a time. Drop just one of them.`);
  } else if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain(`${names[0]}: this is a folder. Drop one of the files in it.`);
  } else if (files.length === 1) open({ file: files[0] });
}

/** Takes a file that is dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listen = (type: 'dragover' | 'dragleave' | 'drop'): void =>
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setOver(type === 'dragover');
        if (type === 'drop') take(event.dataTransfer);
      });
    (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
  }, []);
  return isOver ? <div class="drop">Drop to open</div> : null;
}
