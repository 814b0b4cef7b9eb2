// What the browser remembers: preferences for good, and unsent text for the life of the tab.
import { useState } from "preact/hooks";

type Area = "localStorage" | "sessionStorage";

/** Runs `use`, unless the browser blocks storage or it is full: the chat works without it. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function recall<T>(area: Area, key: string): T | undefined {
  return attempt(() => (JSON.parse(window[area].getItem(`askback:${key}`) ?? "null") as T | null) ?? undefined);
}

export function remember(area: Area, key: string, value: unknown): void {
  attempt(() => window[area].setItem(`askback:${key}`, JSON.stringify(value)));
}

/** Drops unsent text, so that the next person to sign in does not see it. */
export function forgetUnsent(): void {
  attempt(() => sessionStorage.clear());
}

/** Drops the unsent text of anyone but `user`, however their session ended. */
export function keepOnlyUnsentOf(user: string): void {
  const author = recall<string>("sessionStorage", "user");
  if (author !== undefined && author !== user) forgetUnsent();
  remember("sessionStorage", "user", user);
}

/** State that outlives a reload. */
export function useStored<T>(area: Area, key: string, fallback: T): [T, (value: T) => void] {
  const [latest, setLatest] = useState<{ key: string; value: T }>();
  function store(value: T): void {
    remember(area, key, value);
    setLatest({ key, value });
  }
  return [latest?.key === key ? latest.value : (recall<T>(area, key) ?? fallback), store];
}
