// Chooses a part of the array, casts it and saves it.
import { useLayoutEffect, useState } from 'preact/hooks';
import { isNumeric } from '../../js/inspect/dtypes';
import { partsOf } from '../../js/inspect/storage';
import type { Request, View } from '../protocol';
import { Form, Select, Slider } from './controls';
import { engine } from './engine';

const CASTS = [
  ...['', 'bool', 'int8', 'int16', 'int32', 'int64', 'uint8', 'uint16', 'uint32', 'uint64'],
  ...[
    'float8_e4m3fn',
    'float8_e5m2',
    'float16',
    'bfloat16',
    'float32',
    'float64',
    'complex32',
    'complex64',
    'complex128',
  ],
];
const DOWNLOAD_LIFETIME_MS = 60_000;

interface Props {
  view: View;
  array: NonNullable<View['array']>;
  onShow: (request: Request) => void;
  onError: (error: unknown) => void;
}

async function save({ name, request: { member, index, cast } }: View, id: number): Promise<void> {
  const stem = [name.replace(/\.np[yz]$/i, ''), member, index && 'part', cast].filter(Boolean).join('-');
  const href = URL.createObjectURL(await engine.npy(id));
  Object.assign(document.createElement('a'), { href, download: `${stem}.npy` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

export function SelectionBar({ view, array: { stored, selection }, onShow, onError }: Props) {
  const { request } = view;
  const [index, setIndex] = useState(request.index);
  useLayoutEffect(() => setIndex(request.index), [selection.id]);
  const [part, setPart] = useState(0);
  const parts = partsOf(stored);

  function showPart(chosen: number): void {
    setPart(chosen);
    onShow({ ...request, index: parts.at(chosen).join(', ') });
  }

  return (
    <div class="bar selection">
      <Form name="index" onSubmit={() => onShow({ ...request, index })}>
        <label>
          <span>Index</span>
          <input
            name="index"
            placeholder={['::2', '10:50', '0'].slice(0, stored.shape.length).join(', ')}
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            value={index}
            onInput={(event) => setIndex(event.currentTarget.value)}
          />
        </label>
        <button>Apply</button>
      </Form>
      {isNumeric(selection.source) && (
        <Select
          label="Cast"
          value={request.cast ?? ''}
          options={CASTS}
          describe={(dtype) => dtype || 'none'}
          onChange={(cast) => onShow({ ...request, cast })}
        />
      )}
      <button name="save" onClick={() => void save(view, selection.id).catch(onError)}>
        Save .npy
      </button>
      {parts.count > 1 && (
        <div class="parts">
          <p class="note">This array is large, so it is read a part at a time. Choose a part, or type any index.</p>
          <Slider label="Part" value={part} count={parts.count} isLazy onChange={showPart} />
        </div>
      )}
    </div>
  );
}
