// Turns a field's value into what its control holds, and back.
import type { Choice, Entry } from "../api/schema";
import { parse } from "../json";
import { decimalMark, exactNumber } from "../language/formats";
import { t } from "../language/text";
import { asFiles, fileInWords, filesOf, isFile } from "./files";
import { initialRows, type Row, rowsAnswer } from "./rows";

/** What a control holds, which may be any JSON value: mostly its text, or the values of the picked options. */
export type Held = unknown;

/** The way a field is drawn. */
export type Widget =
  | "secret"
  | "files"
  | "rows"
  | "radios"
  | "checkboxes"
  | "select"
  | "lines"
  | "json"
  | "paragraph"
  | "date"
  | "time"
  | "datetime-local"
  | "text";

const yesOrNo = (): Choice[] => [
  { value: true, label: t("web-yes") },
  { value: false, label: t("web-no") },
];

export function widgetOf(entry: Entry): Widget {
  if (isSecret(entry)) return "secret";
  if (entry.kind === "file") return "files";
  if (entry.table) return "rows";
  const hasOptions = optionsOf(entry).length > 0;
  if (entry.list) return hasOptions ? "checkboxes" : "lines";
  // A drop-down has no room for descriptions.
  const isDescribed = entry.options.some(({ description }) => description);
  if (hasOptions) return entry.control === "COMBO_BOX" && !isDescribed ? "select" : "radios";
  if (entry.kind === "json") return "json";
  if (entry.format === "date-time") return "datetime-local";
  if (entry.format === "time") return "time";
  if (entry.format === "date" || entry.control === "DATE_PICKER") return "date";
  // An input would lose the line breaks at the first keystroke.
  const hasLines = typeof entry.value === "string" && entry.value.includes("\n");
  return entry.control === "TEXT_AREA" || hasLines ? "paragraph" : "text";
}

export function isSecret(entry: Entry): boolean {
  return entry.control === "PASSWORD_FIELD";
}

export function optionsOf(entry: Entry): Choice[] {
  if (isSecret(entry)) return [];
  // A checkbox could not tell "no" from "not answered".
  const isYesOrNo = !entry.list && (entry.kind === "boolean" || entry.control === "BOOLEAN_FIELD");
  return isYesOrNo && entry.options.length === 0 ? yesOrNo() : entry.options;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Text as it is, and anything else as indented JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}

const withFileNames = (_key: string, value: unknown): unknown => (isFile(value) ? fileInWords(value) : value);

/** A value as a person would write it on one line. */
export function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (isFile(value)) return fileInWords(value);
  if (typeof value === "boolean") return value ? t("web-yes") : t("web-no");
  if (typeof value === "number") return exactNumber(value);
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value, withFileNames);
}

/** What a field's control holds before the user changes it. The server reads it back in `language`. */
export function initial(entry: Entry, language: string): Held {
  if (entry.kind === "file") return filesOf(entry);
  if (entry.table) return initialRows(entry, entry.table);
  const { value } = entry;
  const items: unknown[] = value == null ? [] : entry.list && Array.isArray(value) ? value : [value];
  if (optionsOf(entry).length > 0) return items;
  if (typeof value === "number" && entry.kind === "number") return String(value).replace(".", decimalMark(language));
  const text = items.map(asText).join("\n");
  switch (widgetOf(entry)) {
    case "json":
      return value == null ? "" : JSON.stringify(value, null, 2);
    case "datetime-local":
      return Number.isNaN(Date.parse(text)) ? "" : wallClock(new Date(text));
    case "time":
      return text.slice(0, "00:00:00".length).replace(/^(\d\d:\d\d):00$/, "$1");
    default:
      return text;
  }
}

/** The items of a JSON list, or else one to a line. */
function itemsOf(text: string): unknown[] {
  try {
    const pasted = parse<unknown>(text);
    if (Array.isArray(pasted)) return pasted;
  } catch {
    // Ordinary lines are not JSON.
  }
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** What is sent for a control that holds `held`. An empty one is "". */
export function answerOf(entry: Entry, held: Held): unknown {
  if (Array.isArray(held) && held.length === 0) return "";
  if (entry.kind === "file") return entry.list ? asFiles(held).map(({ id }) => id) : (asFiles(held)[0]?.id ?? "");
  if (entry.table) return rowsAnswer(entry.table, held as Row[]);
  if (Array.isArray(held) && !entry.list && optionsOf(entry).length > 0) return held[0];
  if (typeof held !== "string") return held ?? "";
  if (held.trim() === "") return "";
  switch (widgetOf(entry)) {
    case "lines":
      return itemsOf(held);
    case "datetime-local":
      return withOffset(new Date(held));
    default:
      return held;
  }
}

/** The date and time on this device's clock, with seconds only if there are any. */
function wallClock(moment: Date): string {
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toISOString().replace(/(:00)?\.\d+Z$/, "");
}

/** RFC 3339, with the offset that this device's time zone has at that moment. */
function withOffset(moment: Date): string {
  const minutes = -moment.getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${wallClock(moment).padEnd("0000-00-00T00:00:00".length, ":00")}${minutes < 0 ? "-" : "+"}${offset}`;
}

/** A list has a line for each item, since an item may hold a comma. */
export function labelled(entry: Entry): string {
  const { value, list, options } = entry;
  if (filesOf(entry).length > 0) return filesOf(entry).map(fileInWords).join("\n");
  const items: unknown[] = list && Array.isArray(value) ? value : [value];
  const labelOf = (item: unknown): string =>
    options.find((option) => isSame(option.value, item))?.label ?? inWords(item);
  return items.map(labelOf).join("\n") || t("web-form-empty");
}
