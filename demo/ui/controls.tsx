import type { ComponentChildren, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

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

interface SliderProps {
  label: string;
  value: number;
  count: number;
  /** Calls `onChange` only when the user lets go, for changes that are too slow to follow a drag. */
  isLazy?: boolean;
  onChange: (value: number) => void;
}

export function Slider({ label, value, count, isLazy, onChange }: SliderProps) {
  const [held, setHeld] = useState(value);
  useLayoutEffect(() => setHeld(value), [value]);
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        name={label}
        max={count - 1}
        value={held}
        onInput={(event) => (isLazy ? setHeld : onChange)(event.currentTarget.valueAsNumber)}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span class="position" style={{ minWidth: `${2 * String(count).length + 3}ch` }}>
        {held} / {count - 1}
      </span>
    </label>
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

/** A ref for an element, and that element's inner width. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!element.current) return;
    setWidth(element.current.clientWidth);
    const observer = new ResizeObserver(([{ target }]) => setWidth(target.clientWidth));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
