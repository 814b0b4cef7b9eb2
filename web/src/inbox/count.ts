// How many requests wait for the user's approval.
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useLoaded, useTicks } from "../api/hooks";
import type { Session } from "../api/schema";

export const POLL_MS = 5000;

/** The count, and a way to have it loaded again at once. */
export function useInboxCount({ has_inbox, may_approve }: Session): [count: number, recount: () => void] {
  const [recounts, setRecounts] = useState(0);
  const load = async (): Promise<number> => (has_inbox && may_approve ? (await api.inboxCount()).count : 0);
  const ticks = useTicks(POLL_MS);
  const { value = 0 } = useLoaded(load, [has_inbox && ticks, recounts]);
  return [value, () => setRecounts((last) => last + 1)];
}
