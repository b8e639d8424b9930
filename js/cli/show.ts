import * as nd from 'ndwasm';
import { parseIndex } from '../inspect/index-text';
import { partsOf } from '../inspect/storage';
import { formatShape } from '../inspect/text';
import { blaming, type Reading, soleArray, withFile } from './files';
import { print } from './terminal';

export async function show(path: string, reading: Reading, options: { index?: string; all?: boolean }): Promise<void> {
  const given = options.index === undefined ? undefined : parseIndex(options.index);
  const values = await withFile(path, reading, (file) =>
    blaming(path, async () => {
      const array = await soleArray(file, reading.member);
      const parts = partsOf(array);
      if (given || options.all || parts.count === 1) return array.get(...(given ?? ['...']));
      const note = `Showing [${parts.at(0).join(', ')}] of ${formatShape(array.shape)}. Give an INDEX for another part.`;
      print([note], process.stderr);
      return array.get(...parts.at(0));
    }),
  );
  nd.setPrintoptions({ linewidth: process.stdout.columns || 75, ...(options.all && { threshold: values.size }) });
  const text = await blaming(path, async () => String(values));
  // A lone string prints bare, so its line breaks are data, which `print` escapes.
  print(values.ndim === 0 ? [text] : text.split('\n'));
}
