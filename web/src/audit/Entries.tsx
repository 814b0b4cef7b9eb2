// The entries of the audit trail. A person, a tool or a call is a link to only its own entries.
import type { JSX } from "preact";
import type { AuditEntry, AuditEvent } from "../api/schema";
import { asText } from "../form/values";
import { labelOf, when } from "../inbox/people";
import { type LabelId, t } from "../language/text";
import { addressOf, type Filters } from "./filters";

/** Longer values are folded away. */
const LONGEST_SHOWN = 120;

export const EVENTS: Record<AuditEvent, LabelId> = {
  requested: "web-audit-requested",
  approved: "web-audit-approved",
  rejected: "web-audit-rejected",
  started: "web-audit-started",
  server_asked: "web-audit-server-asked",
  sent_back: "web-audit-sent-back",
  done: "web-status-done",
  declined: "web-status-declined",
  cancelled: "web-status-cancelled",
  expired: "web-status-expired",
  failed: "web-status-failed",
  unknown: "web-status-unknown",
  waived: "web-audit-waived",
  waiver_ended: "web-audit-waiver-ended",
};

export function Entries({ entries, filters }: { entries: AuditEntry[]; filters: Filters }): JSX.Element {
  const only = (name: keyof Filters, value: string, words: string): JSX.Element => (
    <a href={addressOf({ ...filters, [name]: value })} dir="auto">
      {words}
    </a>
  );
  const headings = [
    "web-audit-when",
    "web-audit-event",
    "web-insights-tool",
    "web-audit-requester",
    "web-audit-approver",
    "web-audit-values",
  ] as const;
  return (
    <table class="audit-entries" aria-label={t("web-audit")}>
      <thead>
        <tr>
          {headings.map((id) => (
            <th key={id} scope="col">
              {t(id)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={`${entry.at} ${entry.call_id} ${entry.event}`}>
            <td>{only("call", entry.call_id, when(entry.at))}</td>
            <td>
              <span class="audit-event" data-event={entry.event}>
                {t(EVENTS[entry.event])}
              </span>
            </td>
            <td>{only("tool", entry.tool, entry.tool)}</td>
            <td data-label={t("web-audit-requester")}>{only("user", entry.user.id, labelOf(entry.user))}</td>
            <td data-label={t("web-audit-approver")}>
              {entry.approver && only("user", entry.approver.id, labelOf(entry.approver))}
              {entry.asked.length > 0 && entry.asked.join(", ")}
              {entry.comment && <q dir="auto">{entry.comment}</q>}
            </td>
            <td>{entry.values && <Values values={entry.values} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Values({ values }: { values: object }): JSX.Element {
  const brief = Object.entries(values)
    .map(([name, value]) => `${name}: ${asText(value).replace(/\s+/g, " ")}`)
    .join(", ");
  if (brief.length <= LONGEST_SHOWN) return <span dir="auto">{brief}</span>;
  return (
    <details>
      <summary dir="auto">{`${brief.slice(0, LONGEST_SHOWN / 2)}…`}</summary>
      <pre>{asText(values)}</pre>
    </details>
  );
}
