// The cards, bars and tables of the Insights page. A bar only draws figures that are also given as text.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { type LabelId, t } from "../language/text";
import { sum } from "./figures";

interface CardProps {
  title: string;
  note?: string;
  isHalf?: boolean;
  children: ComponentChildren;
}

export function Card({ title, note, isHalf, children }: CardProps): JSX.Element {
  const heading = useId();
  return (
    <section class={isHalf ? "card half" : "card"} aria-labelledby={heading}>
      <div>
        <h2 id={heading}>{title}</h2>
        {note && <p class="quiet">{note}</p>}
      </div>
      {children}
    </section>
  );
}

export interface Part {
  amount: number;
  tone: string;
}

/** Parts end to end, as shares of `whole`. Sizes are set through the CSSOM, which the page's policy allows. */
export function Stack({ parts, whole }: { parts: Part[]; whole?: number }): JSX.Element {
  const scale = whole ?? sum(parts.map(({ amount }) => amount));
  return (
    <span class="stack" aria-hidden="true">
      {parts
        .filter(({ amount }) => amount > 0)
        .map(({ amount, tone }) => (
          <span key={tone} class={`tone-${tone}`} style={{ flexBasis: `${(100 * amount) / scale}%` }} />
        ))}
    </span>
  );
}

export function Keyed({ tone, children }: { tone: string; children: ComponentChildren }): JSX.Element {
  return (
    <span class="keyed">
      <span class={`swatch tone-${tone}`} />
      {children}
    </span>
  );
}

export interface Row {
  name: ComponentChildren;
  bar?: JSX.Element;
  cells: string[];
}

interface TableProps {
  label: string;
  columns: ComponentChildren[];
  rows: Row[];
  /** With this, each column's head is a button. */
  sorting?: { column: number; isDescending: boolean; onSort: (column: number) => void };
}

/** The first of `columns` heads the rows' names. On a narrow screen each figure has its column's name above it. */
export function Table(props: TableProps): JSX.Element {
  const { sorting } = props;
  const direction = sorting?.isDescending ? "descending" : "ascending";
  return (
    <div class={sorting ? "figures sorted" : "figures"} role="group" aria-label={props.label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {props.columns.map((column, at) => (
              <th key={at} scope="col" aria-sort={sorting?.column === at ? direction : undefined}>
                {sorting ? (
                  <button type="button" onClick={() => sorting.onSort(at)}>
                    {column}
                  </button>
                ) : (
                  column
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map(({ name, bar, cells }, row) => (
            <tr key={row}>
              <th scope="row">
                {name}
                {bar}
              </th>
              {cells.map((cell, at) => (
                <td key={at}>
                  <span class="cell-name">{props.columns[at + 1]}</span>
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

/** A column of counts, which is also a part of each row's bar. */
export interface Series<T> {
  label: LabelId;
  tone: string;
  of: (figures: T) => number;
}

export const headsOf = <T,>(series: Series<T>[]): JSX.Element[] =>
  series.map(({ label, tone }) => (
    <Keyed key={tone} tone={tone}>
      {t(label)}
    </Keyed>
  ));

export const partsOf = <T,>(series: Series<T>[], figures: T): Part[] =>
  series.map(({ tone, of }) => ({ tone, amount: of(figures) }));
