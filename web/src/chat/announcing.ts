// Picks the endings that a framing site is told of: those that happen while this page is open.
import { useEffect, useRef } from "preact/hooks";
import type { Followed } from "../api/follow";
import { announceEnding } from "../shell/embedding";

export function useAnnouncing({ items, clockOffset }: Followed): void {
  const seenUnfinished = useRef(new Set<string>());
  useEffect(() => {
    for (const call of items.filter((item) => item.kind === "call")) {
      // A quick call has ended by the time that it is first seen.
      const isNew = Date.parse(call.at) >= performance.timeOrigin + clockOffset;
      if (!call.outcome) seenUnfinished.current.add(call.id);
      else if (isNew || seenUnfinished.current.has(call.id))
        announceEnding({ id: call.id, tool: call.tool, status: call.outcome.status });
    }
  }, [items]);
}
