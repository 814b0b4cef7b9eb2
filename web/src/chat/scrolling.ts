// Keeps the end of the chat in view as it grows, unless the user has scrolled away from it.
import type { RefObject } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

/** This near the end counts as at the end. */
const SLACK_PX = 48;

export interface Scrolling {
  viewport: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** The end is well out of view. */
  isAway: boolean;
  onScroll: () => void;
  onClick: (event: MouseEvent) => void;
  onFocusIn: (event: FocusEvent) => void;
  toEnd: () => void;
}

export function useScrolling(conversation: string | undefined): Scrolling {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const isPinned = useRef(true);
  const lastTop = useRef(0);
  const lastWidth = useRef(0);
  const [isAway, setAway] = useState(false);

  const toEnd = useCallback((): void => {
    isPinned.current = true;
    setAway(false);
    if (!viewport.current) return;
    viewport.current.scrollTop = viewport.current.scrollHeight;
    lastTop.current = viewport.current.scrollTop;
  }, []);

  function onScroll(): void {
    if (!viewport.current) return;
    const { scrollTop, scrollHeight, clientHeight, clientWidth } = viewport.current;
    const remaining = scrollHeight - scrollTop - clientHeight;
    // Growth also moves the end away, and a new width moves everything, so only a plain move upwards lets go.
    const movedUp = scrollTop < lastTop.current && clientWidth === lastWidth.current;
    if (movedUp && remaining > 1) isPinned.current = false;
    else if (remaining < SLACK_PX) isPinned.current = true;
    lastTop.current = scrollTop;
    lastWidth.current = clientWidth;
    setAway(!isPinned.current && remaining > clientHeight / 2);
  }

  /** What the user expands stays where it is, to be read. */
  function onClick({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest("[aria-expanded]")) isPinned.current = false;
  }

  /** A form is read from its top, which the end of a tall one is far from. */
  function onFocusIn({ target }: FocusEvent): void {
    if (target instanceof Element && target.closest(".ask-form")) isPinned.current = false;
  }

  useLayoutEffect(() => {
    // The welcome is read from its top.
    if (conversation === undefined) return viewport.current?.scrollTo(0, 0);
    toEnd();
    const observer = new ResizeObserver(() => {
      onScroll();
      if (isPinned.current) toEnd();
    });
    for (const element of [viewport.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [conversation]);

  return { viewport, content, isAway, onScroll, onClick, onFocusIn, toEnd };
}
