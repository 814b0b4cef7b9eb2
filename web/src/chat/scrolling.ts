// Keeps the end of the chat in view as it grows, unless the user has scrolled away from it.
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

/** This near the end counts as at the end. */
const SLACK_PX = 48;

export function useScrolling(conversation: string | undefined) {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const isPinned = useRef(true);
  const lastTop = useRef(0);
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
    const { scrollTop, scrollHeight, clientHeight } = viewport.current;
    const remaining = scrollHeight - scrollTop - clientHeight;
    // Growth also moves the end away, so only a move upwards lets go of it.
    if (scrollTop < lastTop.current && remaining > 1) isPinned.current = false;
    else if (remaining < SLACK_PX) isPinned.current = true;
    lastTop.current = scrollTop;
    setAway(!isPinned.current && remaining > clientHeight / 2);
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

  return { viewport, content, isAway, onScroll, toEnd };
}
