// A field whose value is rows, as a table to type into. On a narrow screen, each row is a card.
import type { JSX } from "preact";
import { memo } from "preact/compat";
import { useCallback, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { CellFault, Entry, Table } from "../api/schema";
import { t } from "../language/text";
import { Control, type ControlProps, Options } from "./Control";
import { FilePicker } from "./FilePicker";
import { cellEntry, cellOf, hasSuggestions, newRow, type Row } from "./rows";
import { type Held, initial, labelled, widgetOf } from "./values";
import "./tables.css";

const INPUTS = "input, select, textarea";

export function RowsControl(props: ControlProps & { table: Table; language: string }): JSX.Element {
  const { id, table, language } = props;
  const rows = props.held as Row[];
  const box = useRef<HTMLDivElement>(null);
  const faults = useMemo(() => faultsByRow(table), [table]);
  // The same functions at each keystroke, so that only the row that changed is drawn again.
  const latest = useRef({ rows, onChange: props.onChange });
  latest.current = { rows, onChange: props.onChange };
  const placeToFocus = useRef<number | undefined>(undefined);

  const onEdit = useCallback((key: number, column: Entry, held: Held) => {
    const edited = (row: Row): Row => ({ ...row, edits: { ...row.edits, [column.name]: held } });
    latest.current.onChange(latest.current.rows.map((row) => (row.key === key ? edited(row) : row)));
  }, []);
  const onRemove = useCallback((key: number) => {
    placeToFocus.current = latest.current.rows.findIndex((row) => row.key === key);
    latest.current.onChange(latest.current.rows.filter((row) => row.key !== key));
  }, []);

  function add(): void {
    placeToFocus.current = rows.length;
    props.onChange([...rows, newRow(table, rows)]);
  }

  useLayoutEffect(() => {
    if (placeToFocus.current === undefined) return;
    const row = box.current?.querySelectorAll("tbody tr")[placeToFocus.current];
    (row?.querySelector<HTMLElement>(INPUTS) ?? box.current?.querySelector<HTMLElement>(".ask-add"))?.focus();
    placeToFocus.current = undefined;
  });

  /** In a table, people press Enter to go on to the next cell. It must not send the rows that they have so far. */
  function onKeyDown(event: KeyboardEvent): void {
    const isInput = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !(event.target instanceof HTMLInputElement)) return;
    event.stopPropagation();
    if (!isInput || event.isComposing) return;
    event.preventDefault();
    const stops = [...(box.current?.querySelectorAll<HTMLElement>(`${INPUTS}, .ask-add`) ?? [])];
    stops[stops.indexOf(event.target) + 1]?.focus();
  }

  return (
    <div ref={box} class="ask-rows" style={{ "--columns": table.columns.length }} onKeyDown={onKeyDown}>
      {rows.length > 0 && (
        <table aria-labelledby={`${id}-label`} aria-describedby={props.aria["aria-describedby"]}>
          <thead>
            <tr>
              <th scope="col" class="ask-place">
                <span class="ask-unseen">{table.row_title}</span>
              </th>
              {table.columns.map((column) => (
                <th key={column.name} scope="col" data-kind={column.kind}>
                  {column.title}
                  {column.required && column.value == null && <span aria-hidden="true"> *</span>}
                  {column.description && <span class="ask-help">{column.description}</span>}
                  {column.file_hint && <span class="ask-help">{column.file_hint}</span>}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <TableRow
                key={row.key}
                {...{ id, table, language, row, place, onEdit, onRemove }}
                faults={faults.get(row.key)}
              />
            ))}
          </tbody>
        </table>
      )}
      {table.columns.map(
        (column, at) =>
          hasSuggestions(column) && (
            <datalist key={column.name} id={`${id}-names-${at}`}>
              {column.options.map(({ label }) => (
                <option key={label} value={label} />
              ))}
            </datalist>
          ),
      )}
      <button type="button" class="ask-button ask-add" aria-describedby={`${id}-label`} onClick={add}>
        {t(rows.length > 0 ? "web-rows-add-another" : "web-rows-add")}
      </button>
    </div>
  );
}

function faultsByRow({ faults }: Table): Map<number, CellFault[]> {
  const byRow = new Map<number, CellFault[]>();
  for (const fault of faults) byRow.set(fault.row, [...(byRow.get(fault.row) ?? []), fault]);
  return byRow;
}

interface RowProps {
  id: string;
  table: Table;
  language: string;
  row: Row;
  /** Where it is now, from 0. */
  place: number;
  faults: CellFault[] | undefined;
  onEdit: (key: number, column: Entry, held: Held) => void;
  onRemove: (key: number) => void;
}

const TableRow = memo(function TableRow(props: RowProps): JSX.Element {
  const { table, row, place } = props;
  const name = `${table.row_title} ${place + 1}`;
  return (
    <tr>
      <th scope="row" class="ask-place">
        <span class="ask-row-title">{table.row_title} </span>
        {place + 1}
      </th>
      {table.columns.map((column, at) => (
        <td key={column.name} data-label={column.title}>
          {column.fixed ? (
            labelled(cellEntry(column, cellOf(row.given, column)))
          ) : (
            <Cell {...props} column={column} at={at} label={`${name}, ${column.title}`} />
          )}
        </td>
      ))}
      <td class="ask-remove">
        <button type="button" aria-label={t("web-rows-remove", { row: name })} onClick={() => props.onRemove(row.key)}>
          <span aria-hidden="true">×</span>
        </button>
      </td>
    </tr>
  );
});

function Cell(props: RowProps & { column: Entry; at: number; label: string }): JSX.Element {
  const { row, column, label } = props;
  const id = `${props.id}-${row.key}-${props.at}`;
  const entry = cellEntry(column, cellOf(row.given, column));
  const edit = cellOf(row.edits, column);
  // The server's complaint was about the value that the user has now changed.
  const fault = edit === undefined ? props.faults?.find((fault) => fault.column === column.name) : undefined;
  const onChange = (held: Held): void => props.onEdit(row.key, column, held);
  const aria = { "aria-label": label, "aria-describedby": `${id}-problem`, "aria-invalid": Boolean(fault) };
  const list = hasSuggestions(column) ? `${props.id}-names-${props.at}` : undefined;
  const control = { entry, id, onChange, held: edit ?? initial(entry, props.language) };

  function pick(name: unknown): void {
    onChange(name);
    document.getElementById(id)?.focus();
  }

  return (
    <>
      {widgetOf(entry) === "checkboxes" ? (
        <div {...aria} role="group">
          <Options {...control} aria={aria} />
        </div>
      ) : widgetOf(entry) === "files" ? (
        <FilePicker {...control} aria={aria} />
      ) : (
        <Control {...control} aria={{ ...aria, ...{ list, "aria-required": column.required } }} />
      )}
      {fault && (
        <p id={`${id}-problem`} class="ask-problem">
          {fault.problem}
        </p>
      )}
      {fault?.options.map((option) => (
        <button key={option.label} type="button" class="ask-offer" dir="auto" onClick={() => pick(option.value)}>
          {option.label}
        </button>
      ))}
    </>
  );
}
