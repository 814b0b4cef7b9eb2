// A form's fields, each with its label, help, mark and problem.
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Entry } from "../api/schema";
import { exactNumber, formatDate } from "../language/formats";
import { t } from "../language/text";
import { Control, Options, Secret } from "./Control";
import { Mark } from "./Mark";
import { editOf, type Edits, type Held, initial, widgetOf, withEdit } from "./values";

interface FieldsProps {
  fields: Entry[];
  /** The fields' descriptions were written as their labels. */
  scripted?: boolean;
  edits: Edits;
  onEdit: (edits: Edits) => void;
  /** Enter was pressed where it does not mean a new line. */
  onEnter: () => void;
}

export function Fields({ fields, scripted = false, edits, onEdit, onEnter }: FieldsProps): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    if (!(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onEnter();
  }
  return (
    <div class="ask-fields" onKeyDown={onKeyDown}>
      {fields.map((entry) => (
        <Field
          key={entry.name}
          entry={entry}
          scripted={scripted}
          edit={editOf(entry, edits)}
          onChange={(held) => onEdit(withEdit(edits, entry, held))}
        />
      ))}
    </div>
  );
}

/** Throws at a half-typed date or time. It reports no value, so sending the form would drop it unseen. */
export function requireFinished(form: Element | null): void {
  const unfinished = [...(form?.querySelectorAll("input") ?? [])].find((input) => input.validity.badInput);
  if (!unfinished) return;
  unfinished.focus();
  throw new Error(t("web-form-unfinished", { title: unfinished.labels?.[0]?.textContent ?? "" }));
}

interface FieldProps {
  entry: Entry;
  scripted: boolean;
  edit: Held | undefined;
  onChange: (held: Held) => void;
}

function Field({ entry, scripted, edit, onChange }: FieldProps): JSX.Element {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const widget = widgetOf(entry);
  const held = edit ?? initial(entry);
  const isGroup = widget === "radios" || widget === "checkboxes";
  const isWorded = scripted || entry.own_answer;
  const label = (isWorded && entry.description) || (entry.own_answer ? t("web-form-own-answer") : entry.title);
  const repeatsLabel = entry.description.toLowerCase() === label.toLowerCase();
  const help = [repeatsLabel ? "" : entry.description, hintOf(entry, held)].filter(Boolean).join(" · ");
  const aria = {
    "aria-describedby": `${id}-problem ${id}-mark ${id}-help`,
    "aria-invalid": Boolean(entry.problem),
    ...(widget !== "checkboxes" && { "aria-required": entry.required }),
  };
  const control = { entry, id, held, onChange, aria };
  const isShort = !isWorded && ["text", "select", "date", "time", "datetime-local"].includes(widget);

  function clear(): void {
    onChange([]);
    box.current?.querySelector("input")?.focus();
  }

  return (
    <div ref={box} class={isShort ? "ask-field ask-short" : "ask-field"} data-state={entry.state}>
      <div class="ask-label">
        {isGroup ? <span id={`${id}-label`}>{label}</span> : <label for={id}>{label}</label>}
        {entry.required && (
          <span class="ask-required" aria-hidden="true">
            {t("web-form-required")}
          </span>
        )}
        {edit === undefined && <Mark id={`${id}-mark`} entry={entry} />}
        {widget === "radios" && held.length > 0 && (
          <button type="button" class="ask-clear" aria-describedby={`${id}-label`} onClick={clear}>
            {t("web-form-clear-choice")}
          </button>
        )}
      </div>
      {isGroup ? (
        <div {...aria} role={entry.list ? "group" : "radiogroup"} aria-labelledby={`${id}-label`}>
          <Options {...control} />
        </div>
      ) : widget === "secret" ? (
        <Secret {...control} />
      ) : (
        <Control {...control} />
      )}
      {entry.problem && (
        <p id={`${id}-problem`} class="ask-problem">
          {entry.problem}
        </p>
      )}
      {help && (
        <p id={`${id}-help`} class="ask-help">
          {help}
        </p>
      )}
    </div>
  );
}

function hintOf(entry: Entry, held: Held): string {
  const widget = widgetOf(entry);
  if (entry.remembered) return t("web-hint-remembered");
  if (widget === "lines") return t("web-hint-lines");
  if (widget === "json") return t("web-hint-json");
  // Whoever wrote 03/04 can't tell from digits alone which way it was read.
  const day = widget === "date" && entry.state === "unsure" ? Date.parse(String(held)) : NaN;
  if (!Number.isNaN(day)) return formatDate(day, { dateStyle: "long", timeZone: "UTC" });
  const [minimum, maximum] = [entry.minimum, entry.maximum].map((bound) => (bound == null ? "" : exactNumber(bound)));
  if (minimum && maximum) return t("web-hint-between", { minimum, maximum });
  if (minimum) return t("web-hint-at-least", { minimum });
  return maximum ? t("web-hint-at-most", { maximum }) : "";
}
