// A form's fields, each with its label, help, mark and problem.
import type { JSX } from "preact";
import { memo } from "preact/compat";
import { useCallback, useId, useRef, useState } from "preact/hooks";
import type { Entry } from "../api/schema";
import { currentLanguage } from "../language/current";
import { exactNumber, formatDate } from "../language/formats";
import { t } from "../language/text";
import { Control, Options } from "./Control";
import { editOf, type Edits } from "./edits";
import { FilePicker, requireUploaded } from "./FilePicker";
import { FEWEST_FOLDED, partByNeed } from "./folding";
import { Mark } from "./Mark";
import { RowsControl } from "./RowsControl";
import { Secret } from "./Secret";
import { answerOf, type Held, initial, isSame, widgetOf } from "./values";

/** Enter also presses the button that opens their calendar, clock or folder, and a page can't tell which part has the focus. */
const INPUTS_WITH_A_PICKER = ["date", "time", "datetime-local", "file"];

interface FieldsProps {
  fields: Entry[];
  /** The fields' descriptions were written as their labels, and their order was chosen. */
  scripted?: boolean;
  /** The language in which the server reads what is typed. By default the page's. */
  language?: string;
  edits: Edits;
  onEdit: (entry: Entry, held: Held) => void;
  /** Enter was pressed where it has no meaning of its own. */
  onEnter: () => void;
}

export function Fields({ fields, scripted = false, language, edits, onEdit, onEnter }: FieldsProps): JSX.Element {
  const { needed, optional } = scripted ? { needed: fields, optional: [] } : partByNeed(fields);
  const [wasUnfolded, setUnfolded] = useState(false);
  // What the user has typed is never out of sight.
  const mayFold = optional.length >= FEWEST_FOLDED && optional.every((entry) => editOf(entry, edits) === undefined);
  const isUnfolded = wasUnfolded || !mayFold;
  // The same function at each keystroke, so that only the field that changed is drawn again.
  const latestOnEdit = useRef(onEdit);
  latestOnEdit.current = onEdit;
  const onChange = useCallback((entry: Entry, held: Held) => latestOnEdit.current(entry, held), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    const isPlainInput = event.target instanceof HTMLInputElement && !INPUTS_WITH_A_PICKER.includes(event.target.type);
    if (!(isPlainInput || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onEnter();
  }

  const draw = (entry: Entry): JSX.Element => (
    <Field
      key={entry.name}
      entry={entry}
      scripted={scripted}
      language={language ?? currentLanguage().code}
      edit={editOf(entry, edits)}
      onEdit={onChange}
    />
  );
  const fold = optional.length >= FEWEST_FOLDED && (
    <button
      key=" fold"
      type="button"
      class="ask-fold"
      aria-expanded={isUnfolded}
      aria-disabled={!mayFold}
      onClick={() => setUnfolded(!isUnfolded)}
    >
      {t("web-form-more-fields", { count: optional.length })}
    </button>
  );
  return (
    <div class="ask-fields" onKeyDown={onKeyDown}>
      {[...needed.map(draw), fold, ...(isUnfolded ? optional.map(draw) : [])]}
    </div>
  );
}

/** Throws at an unfinished upload, date or time. Sending the form would drop it unseen, or save the year 27. */
export function requireFinished(form: Element | null): void {
  requireUploaded(form);
  const inputs = [...(form?.querySelectorAll("input") ?? [])];
  const unfinished = inputs.find(({ validity }) => validity.badInput || validity.rangeUnderflow);
  if (!unfinished) return;
  unfinished.focus();
  const title = unfinished.labels?.[0]?.textContent ?? unfinished.ariaLabel ?? "";
  throw new Error(t(unfinished.validity.badInput ? "web-form-unfinished" : "web-form-short-year", { title }));
}

interface FieldProps {
  entry: Entry;
  scripted: boolean;
  language: string;
  /** Undefined unless the user has changed the field. */
  edit: Held;
  onEdit: (entry: Entry, held: Held) => void;
}

const Field = memo(function Field({ entry, scripted, language, edit, onEdit }: FieldProps): JSX.Element {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const widget = widgetOf(entry);
  const held = edit === undefined ? initial(entry, language) : edit;
  const onChange = (next: Held): void => onEdit(entry, next);
  const isFilledIn = entry.state === "missing" && edit !== undefined && answerOf(entry, edit) !== "";
  // A refusal names its file, so it goes once that file has.
  const hasOtherFiles = widget === "files" && edit !== undefined && !isSame(answerOf(entry, edit), entry.value);
  const problem = isFilledIn || hasOtherFiles ? null : entry.problem;
  const isGroup = widget === "radios" || widget === "checkboxes";
  const isWorded = scripted || entry.own_answer;
  const label = (isWorded && entry.description) || (entry.own_answer ? t("web-form-own-answer") : entry.title);
  const repeatsLabel = entry.description.toLowerCase() === label.toLowerCase();
  const help = [repeatsLabel ? "" : entry.description, hintOf(entry, held)].filter(Boolean).join(" · ");
  const aria = {
    "aria-describedby": `${id}-problem ${id}-mark ${id}-help`,
    "aria-invalid": Boolean(problem),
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
        {isGroup || entry.table ? <span id={`${id}-label`}>{label}</span> : <label for={id}>{label}</label>}
        {entry.required && (
          <span class="ask-required" aria-hidden="true">
            {t("web-form-required")}
          </span>
        )}
        {edit === undefined && <Mark id={`${id}-mark`} entry={entry} />}
        {widget === "radios" && answerOf(entry, held) !== "" && (
          <button type="button" class="ask-clear" aria-describedby={`${id}-label`} onClick={clear}>
            {t("web-form-clear-choice")}
          </button>
        )}
      </div>
      {isGroup ? (
        <div {...aria} role={entry.list ? "group" : "radiogroup"} aria-labelledby={`${id}-label`}>
          <Options {...control} />
        </div>
      ) : widget === "files" ? (
        <FilePicker {...control} />
      ) : entry.table ? (
        <RowsControl {...control} table={entry.table} language={language} />
      ) : widget === "secret" ? (
        <Secret {...control} />
      ) : (
        <Control {...control} />
      )}
      {problem && (
        <p id={`${id}-problem`} class="ask-problem">
          {problem}
        </p>
      )}
      {help && (
        <p id={`${id}-help`} class="ask-help">
          {help}
        </p>
      )}
    </div>
  );
});

function hintOf(entry: Entry, held: Held): string {
  const widget = widgetOf(entry);
  if (entry.remembered) return t("web-hint-remembered");
  if (widget === "files") return entry.file_hint ?? "";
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
