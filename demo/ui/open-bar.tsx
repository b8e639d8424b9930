import { useRef, useState } from 'preact/hooks';
import { type SampleName, SAMPLES } from '../../js/inspect/sample-files';
import { Form } from './controls';

export type Choice = { file: File } | { url: string } | { sample: SampleName };

export function OpenBar({ onOpen }: { onOpen: (choice: Choice) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const [url, setUrl] = useState('');
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" /> ndwasm <span>viewer</span>
      </h1>
      <button class="primary" onClick={() => picker.current?.click()}>
        Open a file
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onOpen({ file: currentTarget.files[0] });
          // Otherwise picking the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
      <Form name="address" onSubmit={() => onOpen({ url: url.trim() })}>
        <input
          name="url"
          inputMode="url"
          aria-label="URL of a .npy or .npz file"
          placeholder="URL of a .npy or .npz"
          required
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
        <button>Load</button>
      </Form>
      <nav aria-label="Samples">
        <span>Samples</span>
        {Object.entries(SAMPLES).map(([sample, { about }]) => (
          <button name={sample} title={about} onClick={() => onOpen({ sample: sample as SampleName })}>
            {sample}
          </button>
        ))}
      </nav>
    </header>
  );
}
