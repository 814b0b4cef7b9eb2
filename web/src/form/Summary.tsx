// The values that are settled, which the user reads but can't change.
import { Fragment, type JSX } from "preact";
import type { Entry, Source, Table } from "../api/schema";
import { type LabelId, t } from "../language/text";
import { FileLinks } from "./FileLinks";
import { Mark } from "./Mark";
import { cellEntry, cellOf } from "./rows";
import { TextTable } from "./TextTable";
import { isSecret, labelled } from "./values";

const SOURCES: Record<Source, LabelId> = {
  message: "web-source-message",
  follow_up: "web-source-answer",
  form: "web-source-form",
  page: "web-source-form",
  caller: "web-source-caller",
  conversation: "web-mark-conversation",
  default: "web-source-default",
};

/** `withSources` says where each value came from, for someone who was not there. */
export function Summary({ fields, withSources }: { fields: Entry[]; withSources?: boolean }): JSX.Element | null {
  const shown = fields.filter((entry) => entry.fixed && (entry.value != null || withSources) && !isSecret(entry));
  if (shown.length === 0) return null;
  return (
    <div role="group" aria-label={t("web-form-summary")}>
      <dl class="ask-summary">
        {shown.map((entry) => {
          const kind = entry.table ? "ask-wide" : entry.computed ? "ask-computed" : undefined;
          return (
            <Fragment key={entry.name}>
              <dt class={kind}>{entry.title}</dt>
              <dd class={kind} dir="auto">
                {entry.table && <Rows entry={entry} table={entry.table} />}
                {entry.files ? <FileLinks files={entry.files} /> : !entry.table && labelled(entry)}
                {withSources && entry.source && <span class="ask-mark">{t(SOURCES[entry.source])}</span>}
                {!withSources && entry.source === "conversation" && <Mark entry={entry} />}
              </dd>
            </Fragment>
          );
        })}
      </dl>
    </div>
  );
}

function Rows({ entry, table }: { entry: Entry; table: Table }): JSX.Element {
  const rows: unknown[] = Array.isArray(entry.value) ? entry.value : [];
  if (rows.length === 0) return <>{t("web-form-empty")}</>;
  const columns = table.columns.filter((column) => rows.some((row) => cellOf(row, column) != null));
  const text = (row: unknown, column: Entry): string =>
    cellOf(row, column) == null ? "" : labelled(cellEntry(column, cellOf(row, column)));
  return (
    <TextTable
      label={entry.title}
      columns={columns.map(({ title }) => title)}
      rows={rows.map((row) => columns.map((column) => text(row, column)))}
    />
  );
}
