// What a tool has saved, newest first, to search, page through and download. An owner sees everyone's records.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, recordsFile } from "../api/client";
import { useFresh } from "../api/fresh";
import type { FileInfo, RecordTable, ToolSummary } from "../api/schema";
import { Failure } from "../form/Failure";
import { FileLinks } from "../form/FileLinks";
import { formatDate } from "../language/formats";
import { t } from "../language/text";

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;
/** A search is sent once the typing has paused for this long. */
const TYPING_PAUSE_MS = 250;

/** Where a page starts: after which record, and how many records come before it. */
interface Start {
  after: string;
  skipped: number;
}

const FIRST_PAGE: Start = { after: "", skipped: 0 };

export function Records({ tool }: { tool: ToolSummary }): JSX.Element {
  const [typed, setTyped] = useState("");
  // `starts` has each page that was turned to after the first, so that "Newer" can go back.
  const [{ search, starts }, setView] = useState({ search: "", starts: [] as Start[] });
  const { after, skipped } = starts.at(-1) ?? FIRST_PAGE;
  const { value: page, failure } = useFresh(
    () => api.records(tool.name, { search, after }),
    [tool.name, search, after],
  );

  useEffect(() => {
    if (typed.trim() === search) return;
    const timer = setTimeout(() => setView({ search: typed.trim(), starts: [] }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  function showOlder(): void {
    if (page?.next) setView({ search, starts: [...starts, { after: page.next, skipped: skipped + page.rows.length }] });
  }

  function showNewer(): void {
    setView({ search, starts: starts.slice(0, -1) });
  }

  if (page?.total === 0)
    return (
      <p class="quiet" role="status">
        {t("web-records-none")}
      </p>
    );
  return (
    <div class="records-view">
      <div class="records-bar">
        <input
          class="ask-input"
          type="search"
          aria-label={t("web-records-search")}
          placeholder={t("web-records-search")}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        {(["csv", "json"] as const).map((format) => (
          <a key={format} href={recordsFile(tool.name, { search, format })} download>
            {t("web-records-download", { format: format.toUpperCase() })}
          </a>
        ))}
      </div>
      <Failure message={failure} />
      <div class="records-bar">
        <p class="quiet" role="status">
          {page ? statusOf(page, skipped) : !failure && t("web-loading")}
        </p>
        {(starts.length > 0 || page?.next) && (
          <>
            <button type="button" class="ask-button" aria-disabled={starts.length === 0} onClick={showNewer}>
              {t("web-records-newer")}
            </button>
            <button type="button" class="ask-button" aria-disabled={!page?.next} onClick={showOlder}>
              {t("web-records-older")}
            </button>
          </>
        )}
      </div>
      {page && page.rows.length > 0 && <Table page={page} label={t("web-records-of", { title: tool.title })} />}
    </div>
  );
}

function statusOf({ rows, total }: RecordTable, skipped: number): string {
  if (rows.length === 0) return t("web-records-no-match");
  const [first, last] = [skipped + 1, skipped + rows.length];
  return total === null ? t("web-records-matches", { first, last }) : t("web-records-range", { first, last, total });
}

function Table({ page: { columns, rows }, label }: { page: RecordTable; label: string }): JSX.Element {
  const showsUsers = rows.some(({ user }) => user !== null);
  return (
    <table class="records" aria-label={label} tabIndex={0}>
      <thead>
        <tr>
          {columns.map(({ name, title }) => (
            <th key={name} scope="col">
              {title}
            </th>
          ))}
          {showsUsers && <th scope="col">{t("web-records-user")}</th>}
          <th scope="col">{t("web-records-saved")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, created_at, user, cells, files }) => (
          <tr key={id}>
            {cells.map((lines, column) => (
              <Cell key={column} lines={lines} files={files[column]} />
            ))}
            {showsUsers && <Cell lines={[user ?? ""]} />}
            <td>
              <time dateTime={created_at}>{formatDate(new Date(created_at), WHEN)}</time>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell({ lines, files = [] }: { lines: string[]; files?: FileInfo[] | undefined }): JSX.Element {
  return (
    <td dir="auto">
      {lines.map((line, at) => (
        <span key={at}>{line}</span>
      ))}
      <FileLinks files={files} />
    </td>
  );
}
