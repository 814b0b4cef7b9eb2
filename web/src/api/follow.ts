// Keeps a conversation up to date from its event stream, through lost connections and restarts of the server.
import { parse } from "../json";
import { api, Refusal } from "./client";
import type { Item, Transcript, Update } from "./schema";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** A conversation as this tab knows it. */
export interface Followed {
  link: "loading" | "live" | "lost" | "gone";
  title: string;
  revision: number;
  working: boolean;
  items: Item[];
  /** The model's text so far. */
  draft: string;
  /** The server's clock less this browser's, in milliseconds. */
  clockOffset: number;
}

export const UNREAD: Followed = {
  link: "loading",
  title: "",
  revision: 0,
  working: false,
  items: [],
  draft: "",
  clockOffset: 0,
};

function merged(known: Followed, change: Transcript): Followed {
  // Items that did not change keep their identity, so they are not drawn again.
  const byPosition = new Map([...known.items, ...change.items].map((item) => [item.position, item]));
  const endsDraft = !change.working || change.items.some(({ kind }) => kind === "model" || kind === "notice");
  return {
    link: "live",
    title: change.title,
    revision: change.revision,
    working: change.working,
    items: [...byPosition.values()].sort((a, b) => a.position - b.position),
    draft: endsDraft ? "" : known.draft,
    clockOffset: Date.parse(change.now) - Date.now(),
  };
}

/** Reports each change of a conversation until the returned function is called. */
export function follow(id: string, report: (known: Followed) => void): () => void {
  let known = UNREAD;
  let stream: EventSource | undefined;
  let timer: number | undefined;
  let delay = FIRST_RETRY_MS;
  // Counts disconnections, so that the late response of an abandoned attempt is ignored.
  let attempt = 0;

  const update = (next: Followed): void => report((known = next));

  function disconnect(): void {
    attempt += 1;
    stream?.close();
    clearTimeout(timer);
  }

  function retryLater(): void {
    disconnect();
    timer = setTimeout(connect, delay);
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }

  async function connect(): Promise<void> {
    disconnect();
    const mine = attempt;
    try {
      // An EventSource hides the status, so a plain request tells "signed out" and "deleted" from "unreachable".
      const change = await api.transcript(id, known.revision);
      if (mine !== attempt) return;
      update(merged(known, change));
      if (!document.hidden) listen();
    } catch (error) {
      if (mine !== attempt) return;
      const isGone = error instanceof Refusal && error.status === 404;
      update({ ...known, link: isGone ? "gone" : "lost" });
      if (!isGone) retryLater();
    }
  }

  function listen(): void {
    stream = api.events(id, known.revision);
    stream.onopen = () => (delay = FIRST_RETRY_MS);
    stream.onerror = retryLater;
    stream.addEventListener("transcript", ({ data }) => update(merged(known, parse<Transcript>(data))));
    stream.addEventListener("draft", ({ data }) => {
      const { offset, text } = parse<Exclude<Update, Transcript>>(data);
      update({ ...known, draft: offset === 0 ? text : known.draft + text });
    });
  }

  // A browser has six connections to a host, and a stream in each hidden tab would use them up.
  const onVisibility = (): void => (document.hidden ? disconnect() : void connect());
  document.addEventListener("visibilitychange", onVisibility);
  void connect();
  return () => {
    document.removeEventListener("visibilitychange", onVisibility);
    disconnect();
  };
}
