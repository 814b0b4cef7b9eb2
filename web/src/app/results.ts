// What askback's tool results mean to the App, and what the App tells the model about them.
import type { Question, ResultTable, Status, WebMessages } from "../api/schema";
import { isEnding } from "../form/Ending";
import { t } from "../language/text";
import { attempt, type Result } from "./host";

/** A question, with the key that answers it. The model sees neither. */
export interface Asked {
  question: Question;
  /** In the question's language. */
  messages: WebMessages;
  key: string;
  /** The server's time. */
  now: string;
  /** Set if only the secure page can take the answer. */
  url?: string | null;
}

export function askedIn(result: Result): Asked | undefined {
  return result._meta?.["askback/question"] as Asked | undefined;
}

/** What the call gave back, if that is a list. */
export function tableIn(result: Result): ResultTable | undefined {
  return result._meta?.["askback/table"] as ResultTable | undefined;
}

/** How the call ended, if it did. */
export function statusOf({ structuredContent, _meta }: Result): Status | undefined {
  const status = _meta?.["askback/status"] ?? structuredContent?.status;
  return isEnding(status) ? status : undefined;
}

function textOf({ content = [] }: Result): string {
  return content.flatMap(({ text }) => text ?? []).join("\n");
}

/** The words for the user. A result's text may hold instructions for the model too. */
export function messageOf(result: Result): string {
  // Another server's own result may have any keys.
  const message = result._meta?.["askback/status"] ? undefined : result.structuredContent?.message;
  return typeof message === "string" ? message : textOf(result);
}

/** Adds a message to the conversation as the user, which makes the model go on. Tells whether the host took it. */
export function say(text: string): Promise<boolean> {
  return attempt("ui/message", { role: "user", content: [{ type: "text", text }] });
}

/** Tells the model how a call ended, and whether it will go on by itself. */
export async function report({ title, tool }: Question, result: Result): Promise<boolean> {
  const state = statusOf(result) ? `has ended, with the status "${statusOf(result)}"` : "is waiting for approval";
  const outcome = `The call of ${tool} ${state}. Its result: ${JSON.stringify(textOf(result))}`;
  const isKnown = await attempt("ui/update-model-context", { content: [{ type: "text", text: outcome }] });
  // A backend's words are put in the user's mouth only if there is no other way, and then as a quotation.
  const opening = t(statusOf(result) === "declined" ? "web-app-say-declined" : "web-app-say-answered", { title });
  return say(`${opening} ${isKnown ? t("web-app-say-carry-on") : outcome}`);
}
