// The input that takes one field's value.
import type { JSX } from "preact";
import type { Entry } from "../api/schema";
import { t } from "../language/text";
import { type Held, isSame, optionsOf, widgetOf } from "./values";

/** With a longer year, a date is not RFC 3339. */
const LATEST: Record<string, string> = { date: "9999-12-31", "datetime-local": "9999-12-31T23:59" };
/** A browser takes the year 27 for 0027, which nobody means. */
const EARLIEST: Record<string, string> = { date: "1000-01-01", "datetime-local": "1000-01-01T00:00" };
const KEYBOARDS: Record<string, "email" | "url"> = { email: "email", uri: "url" };

export interface ControlProps {
  entry: Entry;
  id: string;
  held: Held;
  onChange: (held: Held) => void;
  /** The attributes that tie the input to its help and its problem. */
  aria: { "aria-describedby": string; "aria-invalid": boolean; "aria-required"?: boolean };
}

/** Radio buttons or checkboxes. */
export function Options({ entry, id, held, onChange, aria }: ControlProps): JSX.Element {
  const options = optionsOf(entry);
  const isPicked = (value: unknown): boolean => Array.isArray(held) && held.some((other) => isSame(other, value));
  const toggled = (value: unknown): unknown[] =>
    options.map((option) => option.value).filter((other) => isPicked(other) !== (other === value));
  const fitsOnALine =
    options.length <= 4 && options.every(({ label, description }) => label.length <= 10 && !description);
  return (
    <div class={fitsOnALine ? "ask-options ask-inline" : "ask-options"}>
      {options.map(({ value, label, description }, at) => (
        <label class="ask-option" key={at}>
          <input
            type={entry.list ? "checkbox" : "radio"}
            name={id}
            checked={isPicked(value)}
            aria-invalid={aria["aria-invalid"]}
            aria-labelledby={`${id}-${at}`}
            aria-describedby={description ? `${id}-${at}-help` : undefined}
            onChange={() => onChange(entry.list ? toggled(value) : [value])}
          />
          <span dir="auto">
            <span id={`${id}-${at}`}>{label}</span>
            {description && (
              <span id={`${id}-${at}-help`} class="ask-help">
                {description}
              </span>
            )}
          </span>
        </label>
      ))}
    </div>
  );
}

/** Every control that is a single element. */
export function Control({ entry, id, held, onChange, aria }: ControlProps): JSX.Element {
  const widget = widgetOf(entry);
  if (typeof held !== "string") {
    const options = optionsOf(entry);
    const pick = (at: number): void => onChange(at < 0 ? [] : [options[at]?.value]);
    return (
      <select
        {...aria}
        id={id}
        class="ask-input"
        value={options.findIndex(({ value }) => isSame([value], held))}
        onChange={({ currentTarget }) => pick(Number(currentTarget.value))}
      >
        <option value={-1}>{entry.required ? t("web-form-choose") : t("web-form-none")}</option>
        {options.map(({ label }, at) => (
          <option key={at} value={at}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  const shared = {
    ...aria,
    id,
    class: widget === "json" ? "ask-input ask-code" : "ask-input",
    value: held,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  if (widget === "lines" || widget === "json" || widget === "paragraph") {
    return (
      <textarea
        {...shared}
        rows={3}
        placeholder={widget === "lines" ? t("web-hint-lines") : undefined}
        dir="auto"
        spellcheck={widget !== "json"}
      />
    );
  }
  // A backend may use 0001-01-01 for "never", and such a value can be sent back.
  const earliest = held === entry.value ? undefined : EARLIEST[widget];
  if (widget !== "text") return <input {...shared} type={widget as "date"} min={earliest} max={LATEST[widget]} />;
  // Numbers are typed as text: a number input drops what it can't read, and a phone's keypad has no minus sign.
  const isUnsigned = entry.minimum != null && entry.minimum >= 0;
  const keypad = entry.kind === "integer" ? "numeric" : "decimal";
  return (
    <input
      {...shared}
      type="text"
      dir="auto"
      autocomplete="off"
      inputMode={isUnsigned ? keypad : KEYBOARDS[entry.format ?? ""]}
    />
  );
}
