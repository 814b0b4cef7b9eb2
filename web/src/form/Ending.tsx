// How a call ended, in the place where its form was.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Outcome, ResultTable, Status } from "../api/schema";
import { type LabelId, t } from "../language/text";
import type { Draft } from "./edits";
import { Download } from "./FileLinks";
import { Message } from "./TextTable";
import { Unsent } from "./Unsent";

export const STATUSES: Record<Status, LabelId> = {
  done: "web-status-done",
  declined: "web-status-declined",
  cancelled: "web-status-cancelled",
  expired: "web-status-expired",
  no_match: "web-status-no-match",
  failed: "web-status-failed",
  unknown: "web-status-unknown",
};

export const isEnding = (status: unknown): status is Status =>
  typeof status === "string" && Object.hasOwn(STATUSES, status);

interface EndingProps {
  status: Status | undefined;
  message: string;
  /** What the user can do next. */
  advice?: string;
  /** What was typed into the form. It is shown if the question expired. */
  draft?: Draft;
  /** Its result, if that is a list. */
  table?: ResultTable | null;
  /** Its result is offered as a download if it is a file. */
  outcome?: Outcome;
  /** Buttons. */
  children?: ComponentChildren;
}

export function Ending({ status, message, advice, draft, table, outcome, children }: EndingProps): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  // The button that had the focus is gone. A frame that the user is not in takes nothing from its host.
  useEffect(() => {
    if (document.hasFocus()) card.current?.focus();
  }, []);
  return (
    <div ref={card} class="ask-form ask-ending" role="status" data-status={status} tabIndex={-1}>
      {status && <h2>{t(STATUSES[status])}</h2>}
      <Message text={message} table={table} />
      {status === "expired" && draft && <Unsent draft={draft} />}
      <Download outcome={outcome} />
      {children && <div class="ask-actions">{children}</div>}
      {advice && <p class="ask-help">{advice}</p>}
    </div>
  );
}
