// What the control of a table holds, and what is sent for it.
import type { Entry, Table } from "../api/schema";
import { answerOf, type Held } from "./values";

export interface Row {
  /** Its place in the server's value, from 0. A row that the user has added has a negative one. */
  key: number;
  /** By column name: the values that it came with. */
  given: Record<string, unknown>;
  /** By column name: what the user has typed or picked. */
  edits: Record<string, Held>;
}

/** A cell's own key first, since a column's name may have a dot in it. */
export function cellOf(row: unknown, column: Entry): unknown {
  const own = (object: unknown, key: string): unknown =>
    typeof object === "object" && object !== null && Object.hasOwn(object, key)
      ? (object as Record<string, unknown>)[key]
      : undefined;
  return own(row, column.name) ?? column.name.split(".").reduce(own, row);
}

function rowFrom(key: number, table: Table, valueOf: (column: Entry) => unknown): Row {
  return { key, given: Object.fromEntries(table.columns.map((column) => [column.name, valueOf(column)])), edits: {} };
}

/** A row to go after `rows`, with the columns' defaults. */
export function newRow(table: Table, rows: Row[]): Row {
  const key = rows.reduce((least, row) => Math.min(least, row.key), 0) - 1;
  return rowFrom(key, table, (column) => column.value);
}

/** A table that is waited for starts with one row to fill in. */
export function initialRows(entry: Entry, table: Table): Row[] {
  const given: unknown[] = Array.isArray(entry.value) ? entry.value : [];
  if (given.length === 0 && entry.state !== "fine") return [newRow(table, [])];
  return given.map((row, key) => rowFrom(key, table, (column) => cellOf(row, column)));
}

/** A column as the control of one cell sees it. Names that are only suggested are no options. */
export function cellEntry(column: Entry, value: unknown): Entry {
  return { ...column, value, options: hasSuggestions(column) ? [] : column.options };
}

export function hasSuggestions(column: Entry): boolean {
  return column.options.length > 0 && column.control === "TEXT_FIELD";
}

export function rowsAnswer(table: Table, rows: Row[]): Record<string, unknown>[] {
  const answer = (row: Row, column: Entry): unknown => {
    const given = cellOf(row.given, column);
    const edit = cellOf(row.edits, column);
    return edit === undefined ? (given ?? "") : answerOf(cellEntry(column, given), edit);
  };
  return rows.map((row) => Object.fromEntries(table.columns.map((column) => [column.name, answer(row, column)])));
}
