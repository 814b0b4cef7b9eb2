// Which of a form's fields are shown first, and which are folded away until the user asks for them.
import type { Entry } from "../api/schema";
import { isSecret } from "./values";

/** Fewer optional fields than this are quicker to pass over than to unfold, so they only go last. */
export const FEWEST_FOLDED = 4;

/** Whether the user must fill it in, or should see what it holds. */
function isNeeded(entry: Entry): boolean {
  const hasGivenValue = entry.value != null && entry.source !== "default";
  return entry.required || entry.state !== "fine" || entry.problem != null || hasGivenValue || isSecret(entry);
}

/** Parts the fields, each part in its declared order. With nothing needed, the user has come to choose among them all. */
export function partByNeed(fields: Entry[]): { needed: Entry[]; optional: Entry[] } {
  // The box for an answer of the user's own stays with the options before it.
  const staysShown = (entry: Entry, at: number): boolean => {
    const options = entry.own_answer ? fields[at - 1] : undefined;
    return isNeeded(entry) || (options !== undefined && isNeeded(options));
  };
  const needed = fields.filter(staysShown);
  if (needed.length === 0) return { needed: fields, optional: [] };
  return { needed, optional: fields.filter((entry) => !needed.includes(entry)) };
}
