import type { ComponentChildren, RefObject } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../js/inspect/text';

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  describe?: (option: T) => string;
  onChange: (option: T) => void;
}

export function Select<T>({ label, value, options, describe = String, onChange }: SelectProps<T>) {
  return (
    <label>
      <span>{label}</span>
      <select
        name={label}
        value={String(value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex])}
      >
        {options.map((option) => (
          <option value={String(option)}>{describe(option)}</option>
        ))}
      </select>
    </label>
  );
}

interface NumberBoxProps {
  name: string;
  value: string;
  /** The characters that it has room for. */
  size: number;
  placeholder?: string;
  /** Gets the numbers that were typed, with commas or spaces between them. Any other text is dropped. */
  onEnter: (numbers: number[]) => void;
}

/** A box for numbers, which take effect with Enter or when the user leaves it. */
export function NumberBox({ name, value, size, placeholder, onEnter }: NumberBoxProps) {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    const numbers = typed?.match(/[^\s,[\]()]+/g)?.map(Number);
    setTyped(undefined);
    if (numbers?.every(Number.isFinite)) onEnter(numbers);
  }
  return (
    <input
      class="number"
      aria-label={name}
      autocomplete="off"
      enterkeyhint="go"
      placeholder={placeholder}
      style={{ width: `calc(${size}ch + 22px)` }}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={(event) => event.key === 'Enter' && commit()}
      onBlur={commit}
    />
  );
}

export function Toggle({ label, isOn, onChange }: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label>
      <input type="checkbox" name={label} checked={isOn} onChange={() => onChange(!isOn)} /> {label}
    </label>
  );
}

interface SliderProps {
  label: string;
  value: number;
  count: number;
  /** The number that stands for a value, where that is not the value itself. */
  numberOf?: (value: number) => number;
  /** The greatest number that can be typed. */
  last: number;
  /** Calls `onChange` only when the user lets go, for changes that are too slow to follow a drag. */
  isLazy?: boolean;
  onChange: (value: number) => void;
  onType: (number: number) => void;
}

export function Slider({ label, value, count, numberOf = Number, last, isLazy, onChange, onType }: SliderProps) {
  const [held, setHeld] = useState<number>();
  const shown = held ?? value;
  function release(chosen: number): void {
    setHeld(undefined);
    if (chosen !== value) onChange(chosen);
  }
  // A slider that is let go where it started sends no change.
  const letGo = (): void => void (held === value && setHeld(undefined));
  return (
    <div class="slider" role="group" aria-label={label}>
      <span>{label}</span>
      <input
        type="range"
        name={label}
        aria-label={label}
        aria-valuetext={String(numberOf(shown))}
        max={count - 1}
        value={shown}
        onInput={(event) => (isLazy ? setHeld : onChange)(event.currentTarget.valueAsNumber)}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
        onPointerUp={letGo}
      />
      <button aria-label="Previous" disabled={value === 0} onClick={() => onChange(value - 1)}>
        ‹
      </button>
      <NumberBox
        name={`${label}: number`}
        value={String(numberOf(shown))}
        size={String(last).length}
        onEnter={([number]) => onType(number)}
      />
      <button aria-label="Next" disabled={value === count - 1} onClick={() => onChange(value + 1)}>
        ›
      </button>
      <span class="last">/ {last}</span>
    </div>
  );
}

export function Form({
  onSubmit,
  children,
  name,
}: {
  name: string;
  onSubmit: () => void;
  children: ComponentChildren;
}) {
  return (
    <form
      class={name}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

export const Alert = ({ error }: { error?: string }) => (error ? <p role="alert">{error}</p> : null);

/** An uncaught error in drawing would stop all updates, and leave old values under the name of the next file. */
export function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  return error ? <Alert error={`This cannot be drawn: ${explain(error)}`} /> : <>{children}</>;
}

/** A ref for an element, and that element's inner width. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!element.current) return;
    setWidth(element.current.clientWidth);
    // Resizing anything within the callback itself would be reported as an error.
    const observer = new ResizeObserver(([{ target }]) => requestAnimationFrame(() => setWidth(target.clientWidth)));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
