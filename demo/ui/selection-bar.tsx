// Chooses a part of the array or computes on it, casts the result and saves it.
import { isNumeric } from '../../js/inspect/dtypes';
import { partsOf } from '../../js/inspect/storage';
import { clamp } from '../numbers';
import type { View } from '../protocol';
import { NUMERIC_DTYPES } from '../readings';
import { apply, complainOf, showPart, wantedRequest } from './actions';
import { Form, Select, Slider } from './controls';
import { save } from './save';
import { update } from './store';

type Shown = NonNullable<View['array']>;

function Parts({ array: { stored, part } }: { array: Shown }) {
  const { count, at } = partsOf(stored);
  if (count === 1) return null;
  if (part === undefined) {
    return <p class="parts note">This array is large. Empty the box to go through it a part at a time.</p>;
  }
  // The slider moves ahead while a part loads, so that further steps count from there.
  const { index, part: asked = 0 } = wantedRequest();
  const wanted = index ? part : asked;
  const choose = (chosen: number): void => showPart(clamp(Math.floor(chosen), 0, count - 1));
  return (
    <div class="parts">
      <p class="note">
        This array is large, so it is read a part at a time. On show: <code>[{at(part).join(', ')}]</code>
      </p>
      <Slider
        label="Part"
        value={clamp(wanted, 0, count - 1)}
        count={count}
        last={count - 1}
        isLazy
        onChange={choose}
        onType={choose}
      />
    </div>
  );
}

export function SelectionBar({ array, draft }: { array: Shown; draft?: string }) {
  const { stored, selection } = array;
  const { index = '', cast = '' } = wantedRequest();
  const examples = [
    ['::2', '10:50', '0'].slice(0, stored.shape.length).join(', '),
    isNumeric(stored.dtype) ? 'log1p(abs(a))' : 'a.ravel()[::-1]',
  ];
  return (
    <div class="bar selection">
      <Form name="index" onSubmit={() => apply()}>
        <label>
          <span>Show</span>
          <input
            name="index"
            aria-label="An index, or an expression on the array a"
            placeholder={examples.filter(Boolean).join('  or  ')}
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            value={draft ?? index}
            onInput={(event) => update({ draft: event.currentTarget.value })}
            onKeyDown={(event) => event.key === 'Escape' && update({ draft: undefined, problem: undefined })}
          />
        </label>
        <button>Apply</button>
      </Form>
      {(isNumeric(selection.source) || cast) && (
        <Select
          label="Cast"
          value={cast}
          options={['', ...NUMERIC_DTYPES]}
          describe={(dtype) => dtype || 'none'}
          onChange={(dtype) => apply({ cast: dtype || undefined })}
        />
      )}
      <button name="save" onClick={() => void save().catch(complainOf)}>
        Save .npy
      </button>
      {selection.isComputed && (
        <p class="parts note">These values are computed, so positions count within the result.</p>
      )}
      <Parts array={array} />
    </div>
  );
}
