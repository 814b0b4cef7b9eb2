// The records that a tool has saved for this user, newest first.
import type { JSX } from "preact";
import { api } from "../api/client";
import { useLoaded } from "../api/hooks";
import type { ToolSummary } from "../api/schema";
import { Failure } from "../form/Failure";
import { FileLinks } from "../form/FileLinks";
import { asFiles } from "../form/files";
import { inWords } from "../form/values";
import { formatDate } from "../language/formats";
import { t } from "../language/text";

/** The server sends no more than this. */
const MOST_RECORDS = 200;
const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

/** `vendor_name` and `vendorName` become "Vendor name". */
function titleOf(name: string): string {
  const words = name
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/[_-]+/g, " ")
    .trim();
  return words.replace(/^./u, (first) => first.toUpperCase());
}

function cellOf(value: unknown): JSX.Element | string {
  const files = asFiles(value);
  return files.length > 0 ? <FileLinks files={files} /> : inWords(value);
}

export function Records({ tool }: { tool: ToolSummary }): JSX.Element {
  const { value: records, failure } = useLoaded(() => api.records(tool.name), [tool.name]);
  if (failure) return <Failure message={failure} />;
  if (!records?.length)
    return (
      <p class="quiet" role="status">
        {records ? t("web-records-none") : t("web-loading")}
      </p>
    );
  const rows = records.map((record) => ({ ...record, cells: new Map(Object.entries(record.fields)) }));
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return (
    <>
      <table class="records" aria-label={t("web-records-of", { title: tool.title })} tabIndex={0}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {tool.inputs.find(({ name }) => name === column)?.title ?? titleOf(column)}
              </th>
            ))}
            <th scope="col">{t("web-records-saved")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, created_at, cells }) => (
            <tr key={id}>
              {columns.map((column) => (
                <td key={column} dir="auto">
                  <span>{cellOf(cells.get(column))}</span>
                </td>
              ))}
              <td>
                <time dateTime={created_at}>{formatDate(new Date(created_at), WHEN)}</time>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {records.length >= MOST_RECORDS && <p class="quiet">{t("web-records-latest", { count: records.length })}</p>}
    </>
  );
}
