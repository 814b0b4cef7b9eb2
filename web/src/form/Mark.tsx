// Points out a value that askback is unsure of, or that the user did not type into this form.
import type { JSX } from "preact";
import type { Entry } from "../api/schema";
import { t } from "../language/text";

export function Mark({ id, entry }: { id?: string; entry: Entry }): JSX.Element | null {
  if (entry.value == null || entry.problem) return null;
  // If a remembered value is to be checked, where it came from tells the user why.
  if (entry.source === "conversation")
    return (
      <span id={id} class={entry.state === "unsure" ? "ask-mark ask-unsure" : "ask-mark"}>
        {t("web-mark-conversation")}
      </span>
    );
  if (entry.state === "unsure")
    return (
      <span id={id} class="ask-mark ask-unsure">
        {t("web-mark-unsure")}
      </span>
    );
  if (entry.source === "message")
    return (
      <span id={id} class="ask-mark">
        {t("web-mark-message")}
      </span>
    );
  return null;
}
