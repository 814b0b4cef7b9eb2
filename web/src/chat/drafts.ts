// What was typed in a call's form but not sent. It outlives a reload, and goes along with an answer in words.
import { requireFinished } from "../form/Fields";
import { editedContent, type Edits } from "../form/values";
import { recall, remember } from "../storage";
import type { CallItem } from "./items";

/** Storage may be blocked or full, and an edit must count even then. */
const inMemory = new Map<string, Edits>();
const keyOf = (conversation: string, call: string): string => `form:${conversation}:${call}`;

export function draftOf(conversation: string, call: string): Edits {
  const key = keyOf(conversation, call);
  return inMemory.get(key) ?? recall<Edits>("sessionStorage", key) ?? {};
}

export function keepDraft(conversation: string, call: string, edits: Edits): void {
  inMemory.set(keyOf(conversation, call), edits);
  remember("sessionStorage", keyOf(conversation, call), edits);
}

/** The fields that the user changed in a call's open form, if any. Throws if one is half typed. */
export function unsentContent(conversation: string, { id, question }: CallItem): object | undefined {
  if (question?.channel !== "form") return undefined;
  requireFinished(document.querySelector(`[data-call="${CSS.escape(id)}"]`));
  const content = editedContent(question.fields, draftOf(conversation, id));
  return Object.keys(content).length > 0 ? content : undefined;
}
