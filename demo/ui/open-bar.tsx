import { useRef, useState } from 'preact/hooks';
import { SAMPLES } from '../../js/inspect/sample-files';
import { open } from './actions';
import { Form } from './controls';

export function OpenBar() {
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
          if (currentTarget.files?.length) open({ file: currentTarget.files[0] });
          // Otherwise picking the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
      <Form name="address" onSubmit={() => open({ url: url.trim() })}>
        <input
          name="url"
          inputMode="url"
          aria-label="URL of a file"
          placeholder="URL of a .npy, .npz, .csv, …"
          required
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
        <button>Load</button>
      </Form>
      <nav aria-label="Samples">
        <span>Samples</span>
        {Object.entries(SAMPLES).map(([sample, { about }]) => (
          <button name={sample} title={about} onClick={() => open({ sample })}>
            {sample}
          </button>
        ))}
      </nav>
    </header>
  );
}
