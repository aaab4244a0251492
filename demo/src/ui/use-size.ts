import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** An element's inner size in pixels, and 0 until it is known. */
export function useSize(ref: RefObject<Element | null>, side: 'width' | 'height'): number {
  const [size, setSize] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      requestAnimationFrame(() => setSize(Math.floor(entry?.contentRect[side] ?? 0))),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, side]);
  return size;
}
