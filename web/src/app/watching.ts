// Asks askback where the App's call stands, since it can be answered on the page or in words, or expire.
import { request, type Result } from "./host";
import { askedIn, statusOf } from "./results";

const POLL_MS = 3000;
/** A look that takes longer than this has probably waited for the user's permission. */
const UNPROMPTED_MS = 2000;

/** What a look finds. A result holds a later question or the outcome. */
export type Finding = "unchanged" | "running" | "gone" | Result;

function findingIn(result: Result): Finding {
  const phase = result._meta?.["askback/phase"];
  if (phase === "unchanged" || phase === "running" || phase === "gone") return phase;
  // Anything else is a refusal, which says nothing about the call.
  return askedIn(result) || statusOf(result) ? result : "unchanged";
}

/** Reports each finding until the returned function is called. It gives up on a host that refuses, or asks each time. */
export function watch(key: string, report: (finding: Finding) => void): () => void {
  let isWanted = true;
  let timer: number | undefined;
  async function look(): Promise<void> {
    const start = performance.now();
    if (!document.hidden) {
      const result = await request("tools/call", { name: "askback_answer", arguments: { key } }).catch(() => undefined);
      if (!result || !isWanted) return;
      report(findingIn(result));
    }
    if (isWanted && performance.now() - start < UNPROMPTED_MS) timer = setTimeout(look, POLL_MS);
  }
  timer = setTimeout(look, POLL_MS);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}
