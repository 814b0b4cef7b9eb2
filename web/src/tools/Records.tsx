// The records that a tool has saved for this user, newest first.
import type { JSX } from "preact";
import { api } from "../api/client";
import { useLoaded } from "../api/hooks";
import type { ToolSummary } from "../api/schema";
import { Failure } from "../form/Failure";
import { inWords } from "../form/values";

/** The server sends no more than this. */
const MOST_RECORDS = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `vendor_name` and `vendorName` become "Vendor name". */
function titleOf(name: string): string {
  const words = name
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/[_-]+/g, " ")
    .trim();
  return words.replace(/^./u, (first) => first.toUpperCase());
}

export function Records({ tool }: { tool: ToolSummary }): JSX.Element {
  const { value: records, failure } = useLoaded(() => api.records(tool.name), [tool.name]);
  if (failure) return <Failure message={failure} />;
  if (!records?.length)
    return (
      <p class="quiet" role="status">
        {records ? "No records yet." : "Loading…"}
      </p>
    );
  const rows = records.map((record) => ({ ...record, cells: new Map(Object.entries(record.fields)) }));
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return (
    <>
      <table class="records" aria-label={`Records of ${tool.title}`} tabIndex={0}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {tool.inputs.find(({ name }) => name === column)?.title ?? titleOf(column)}
              </th>
            ))}
            <th scope="col">Saved</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, created_at, cells }) => (
            <tr key={id}>
              {columns.map((column) => (
                <td key={column} dir="auto">
                  <span>{inWords(cells.get(column))}</span>
                </td>
              ))}
              <td>
                <time dateTime={created_at}>{WHEN.format(new Date(created_at))}</time>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {records.length >= MOST_RECORDS && <p class="quiet">These are the latest {records.length}.</p>}
    </>
  );
}
