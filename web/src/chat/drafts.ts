// What was typed in a call's form but not sent. It outlives a reload, and goes along with an answer in words.
import { Draft, type Edits } from "../form/edits";
import { requireFinished } from "../form/Fields";
import { recall, remember } from "../storage";
import type { CallItem } from "./items";

/** Storage may be blocked or full, and an edit must count even then. */
const inMemory = new Map<string, Draft>();

export function draftOf(conversation: string, call: string): Draft {
  const key = `form:${conversation}:${call}`;
  const draft =
    inMemory.get(key) ??
    new Draft(recall<Edits>("sessionStorage", key), (edits) => remember("sessionStorage", key, edits));
  inMemory.set(key, draft);
  return draft;
}

/** The fields that the user changed in a call's open form, if any. Throws if one is half typed. */
export function unsentContent(conversation: string, { id, question }: CallItem): object | undefined {
  if (question?.channel !== "form") return undefined;
  requireFinished(document.querySelector(`[data-call="${CSS.escape(id)}"]`));
  const content = draftOf(conversation, id).takeChanged(question);
  return Object.keys(content).length > 0 ? content : undefined;
}
