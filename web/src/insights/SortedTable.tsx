// A table that sorts by the column whose head was pressed, and shows a long list's first rows until asked for all.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/text";
import { type Row, Table } from "./parts";

const ROWS_AT_FIRST = 10;

type SortKey = string | number | null;

interface SortedTableProps {
  label: string;
  columns: ComponentChildren[];
  /** Each has a key for every column, its name's included. */
  rows: (Row & { sortKeys: SortKey[] })[];
  firstSortedBy: number;
}

/** Rows with no figure come last either way. */
function compare(one: SortKey, other: SortKey, isDescending: boolean): number {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  const order = typeof one === "string" ? one.localeCompare(String(other)) : one - Number(other);
  return isDescending ? -order : order;
}

export function SortedTable({ label, columns, rows, firstSortedBy }: SortedTableProps): JSX.Element {
  const [{ column, isDescending }, setOrder] = useState({ column: firstSortedBy, isDescending: true });
  const [showsAll, setShowsAll] = useState(false);
  const sorted = [...rows].sort((one, other) =>
    compare(one.sortKeys[column] ?? null, other.sortKeys[column] ?? null, isDescending),
  );

  /** Figures start from the largest, and names from A. */
  function onSort(pressed: number): void {
    const holdsNames = rows.some(({ sortKeys }) => typeof sortKeys[pressed] === "string");
    setOrder({ column: pressed, isDescending: pressed === column ? !isDescending : !holdsNames });
  }

  return (
    <>
      <Table
        label={label}
        columns={columns}
        rows={showsAll ? sorted : sorted.slice(0, ROWS_AT_FIRST)}
        sorting={{ column, isDescending, onSort }}
      />
      {rows.length > ROWS_AT_FIRST && (
        <button type="button" class="ask-button" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("web-insights-show-fewer") : t("web-insights-show-all", { count: rows.length })}
        </button>
      )}
    </>
  );
}
