// Requests as component state.
import { useEffect, useState } from "preact/hooks";
import { explain } from "./client";
import { follow, type Followed, UNREAD } from "./follow";

/** Loads again when `inputs` change, and keeps the last value meanwhile. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): { value?: T; failure?: string } {
  const [state, setState] = useState<{ value?: T; failure?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ value }),
      (error: unknown) => isWanted && setState((last) => ({ ...last, failure: explain(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return state;
}

/** Counts up every `milliseconds` while the page is in view, for loading something again. */
export function useTicks(milliseconds: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = (): void => void (document.hidden || setTicks((last) => last + 1));
    const timer = setInterval(tick, milliseconds);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [milliseconds]);
  return ticks;
}

export interface Action {
  busy: boolean;
  /** Why the last attempt failed, or "". */
  failure: string;
  /** Does nothing while an earlier attempt is under way. */
  run: (work: () => Promise<unknown>) => void;
}

/** Something that the user sets off. Its failure is shown only while `scope` stays the same. */
export function useAction(scope?: unknown): Action {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  useEffect(() => setFailure(""), [scope]);
  function run(work: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    setFailure("");
    work()
      .catch((error: unknown) => setFailure(explain(error)))
      .finally(() => setBusy(false));
  }
  return { busy, failure, run };
}

/** The live state of a conversation. */
export function useConversation(id: string | undefined): Followed {
  const [latest, setLatest] = useState<{ id: string; known: Followed }>();
  useEffect(() => (id === undefined ? undefined : follow(id, (known) => setLatest({ id, known }))), [id]);
  return latest && latest.id === id ? latest.known : UNREAD;
}
