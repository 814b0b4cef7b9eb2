// A table that is only read: rows that are to be approved, or a result that is a list.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultTable } from "../api/schema";
import { t } from "../language/text";
import "./tables.css";

/** A result shows this many rows at first, and this many more at each press. */
const FIRST_ROWS = 10;
const MORE_ROWS = 50;
const NUMBER = /^[-+]?[\d.,\s]*$/;

export function TextTable({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: string[];
  rows: string[][];
}): JSX.Element {
  const classes = columns.map((_, at) => (rows.every((row) => NUMBER.test(row[at] ?? "")) ? "ask-number" : undefined));
  return (
    // A wide table scrolls sideways, which a keyboard must be able to do too.
    <div class="ask-table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((title, at) => (
              <th key={at} scope="col" class={classes[at]}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {row.map((cell, at) => (
                <td key={at} dir="auto" class={classes[at]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Results({ table }: { table: ResultTable }): JSX.Element {
  const [wanted, setWanted] = useState(FIRST_ROWS);
  const rows = table.rows.slice(0, wanted);
  const hasMore = rows.length < table.rows.length;
  return (
    <div class="ask-results">
      <TextTable label={t("web-results")} columns={table.columns} rows={rows} />
      {table.count > FIRST_ROWS && (
        <p class="ask-help">
          <span role="status">{t("web-results-shown", { shown: rows.length, count: table.count })}</span>
          {/* It stays when all are shown, so that the focus is not lost. */}
          <button type="button" class="ask-button" onClick={() => setWanted(hasMore ? wanted + MORE_ROWS : FIRST_ROWS)}>
            {t(hasMore ? "web-results-more" : "web-results-fewer")}
          </button>
        </p>
      )}
    </div>
  );
}

/** An outcome's message, with its table drawn in the place of the text that stands for it. */
export function Message({ text, table }: { text: string; table?: ResultTable | null }): JSX.Element {
  if (!table) return <p dir="auto">{text}</p>;
  const start = text.indexOf(table.text);
  const before = (start < 0 ? text : text.slice(0, start)).trim();
  const after = start < 0 ? "" : text.slice(start + table.text.length).trim();
  return (
    <>
      {before && <p dir="auto">{before}</p>}
      <Results table={table} />
      {after && <p dir="auto">{after}</p>}
    </>
  );
}
