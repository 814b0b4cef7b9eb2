// Which conversation is open, as kept in the address, and other facts of the window.
import { useEffect, useState } from "preact/hooks";

export const NEW_CHAT = "#/";
export const INSIGHTS = "#/insights";
export const INBOX = "#/inbox";
export const REQUESTS = "#/requests";
export const AUDIT = "#/audit";
export const USED_LINK = "#/used-link";

/** Another site's page shows this one in a frame. */
export const IS_FRAMED = window.self !== window.top;

/** The page is to look like a part of that site, and tells it when a call ends. */
export const IS_EMBEDDED = new URLSearchParams(location.search).get("embed") === "1";
/** What a link to another of askback's pages ends with, to keep that so. */
export const EMBED_QUERY = IS_EMBEDDED ? "?embed=1" : "";

export const addressOf = (conversation: string): string => `#/c/${conversation}`;
export const conversationIn = (hash: string): string | undefined => /^#\/c\/([\w-]+)$/.exec(hash)?.[1];

/** What the main part of the page shows. */
export type View = "chat" | "inbox" | "insights" | "audit";

export function viewIn(hash: string, isOwner: boolean): View {
  if (hash.startsWith(INBOX) || hash.startsWith(REQUESTS)) return "inbox";
  if (isOwner && hash.startsWith(INSIGHTS)) return "insights";
  return isOwner && hash.startsWith(AUDIT) ? "audit" : "chat";
}

/** The value of `read`, taken again at each such event. */
export function useWatched<T>(target: EventTarget, event: string, read: () => T): T {
  const [value, setValue] = useState(read);
  useEffect(() => {
    const update = (): void => setValue(read());
    update();
    target.addEventListener(event, update);
    return () => target.removeEventListener(event, update);
  }, [target, event]);
  return value;
}
