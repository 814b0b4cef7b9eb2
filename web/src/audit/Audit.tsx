// For owners: the audit trail, with filters that are kept in the address, and the notifications that fail.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, auditFile } from "../api/client";
import { useFresh } from "../api/fresh";
import { useLoaded } from "../api/hooks";
import { Failure } from "../form/Failure";
import { TextTable } from "../form/TextTable";
import { when } from "../inbox/people";
import { t } from "../language/text";
import { useWatched } from "../shell/location";
import { Entries, EVENTS } from "./Entries";
import { addressOf, type Filters, filtersIn } from "./filters";
import "./audit.css";

export function Audit(): JSX.Element {
  const hash = useWatched(window, "hashchange", () => location.hash);
  const filters = filtersIn(hash);
  return (
    <div class="audit" role="region" aria-label={t("web-audit")} tabIndex={0}>
      <FailingNotifications />
      <FilterFields filters={filters} />
      <Pages key={hash} filters={filters} />
    </div>
  );
}

function FilterFields({ filters }: { filters: Filters }): JSX.Element {
  const change = (name: keyof Filters, value: string): void =>
    location.assign(addressOf({ ...filters, [name]: value }));
  const field = (name: keyof Filters, label: string, type: "search" | "date"): JSX.Element => (
    <label>
      {label}
      <input
        class="ask-input"
        {...(type === "date" ? { type: "date" } : { type: "search" })}
        value={filters[name]}
        onChange={({ currentTarget }) => change(name, currentTarget.value)}
      />
    </label>
  );
  return (
    <div class="audit-filters" role="search">
      {field("user", t("web-audit-user-id"), "search")}
      {field("tool", t("web-insights-tool"), "search")}
      {field("call", t("web-audit-call"), "search")}
      <label>
        {t("web-audit-event")}
        <select
          class="ask-input"
          value={filters.event}
          onChange={({ currentTarget }) => change("event", currentTarget.value)}
        >
          <option value="">{t("web-audit-any")}</option>
          {Object.entries(EVENTS).map(([event, label]) => (
            <option key={event} value={event}>
              {t(label)}
            </option>
          ))}
        </select>
      </label>
      {field("since", t("web-audit-since"), "date")}
      {field("until", t("web-audit-until"), "date")}
    </div>
  );
}

function Pages({ filters }: { filters: Filters }): JSX.Element {
  // Where each page starts that was turned to, so that "Newer" can go back.
  const [starts, setStarts] = useState<string[]>([]);
  const after = starts.at(-1) ?? "";
  const { value: page, failure } = useFresh(() => api.audit({ ...filters, after }), [after]);
  return (
    <>
      <div class="records-bar">
        <p class="quiet" role="status">
          {!page && !failure && t("web-loading")}
          {page && t(page.entries.length > 0 ? "web-audit-kept" : "web-audit-none", { count: page.kept_days })}
        </p>
        {["csv", "json"].map((format) => (
          <a key={format} href={auditFile({ ...filters, format })} download>
            {t("web-records-download", { format: format.toUpperCase() })}
          </a>
        ))}
      </div>
      <Failure message={failure} />
      {page && page.entries.length > 0 && <Entries entries={page.entries} filters={filters} />}
      {(starts.length > 0 || page?.next) && (
        <div class="ask-actions">
          <button
            type="button"
            class="ask-button"
            aria-disabled={starts.length === 0}
            onClick={() => setStarts(starts.slice(0, -1))}
          >
            {t("web-records-newer")}
          </button>
          <button
            type="button"
            class="ask-button"
            aria-disabled={!page?.next}
            onClick={() => page?.next && setStarts([...starts, page.next])}
          >
            {t("web-records-older")}
          </button>
        </div>
      )}
    </>
  );
}

function FailingNotifications(): JSX.Element | null {
  const { value: failing = [] } = useLoaded(api.failingNotifications, []);
  if (failing.length === 0) return null;
  const rows = failing.map(({ since, subject, to, error, retry_at }) => [
    when(since),
    subject,
    to,
    error,
    retry_at ? when(retry_at) : t("web-audit-given-up"),
  ]);
  const columns = [
    "web-audit-when",
    "web-audit-notification",
    "web-audit-to",
    "web-audit-error",
    "web-audit-retry",
  ] as const;
  return (
    <details class="ask-note failing">
      <summary>{t("web-audit-failing", { count: failing.length })}</summary>
      <TextTable label={t("web-audit-notification")} columns={columns.map((id) => t(id))} rows={rows} />
    </details>
  );
}
