// A question as a form. It fetches and stores nothing, and needs no `submit` event, so it also works in a sandbox.
import type { JSX } from "preact";
import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import type { Entry, Question } from "../api/schema";
import { t, tWithElements } from "../language/text";
import { Draft } from "./edits";
import { Failure } from "./Failure";
import { Fields, requireFinished } from "./Fields";
import { Summary } from "./Summary";
import { TimeLeft } from "./TimeLeft";
import { type Held, isSecret } from "./values";
import "./theme.css";
import "./form.css";

/** Where focus goes, best first. With nothing to fill it goes to the form, where a stray Enter confirms nothing. */
const FOCUS_ORDER = [
  ":is(input, select, textarea)[aria-invalid=true]",
  "[data-state=missing] :is(input, select, textarea)",
];

export interface QuestionFormProps {
  /** Pass the next round to the same instance, and it keeps what the server has not taken. */
  question: Question;
  /** The server's clock less this device's, in milliseconds. */
  clockOffset: number;
  /** If the promise is rejected, its error's message is shown and the user can try again. */
  onSubmit: (content: Record<string, unknown>) => Promise<unknown>;
  onDecline: () => Promise<unknown>;
  /** Allows this version of the tool for good. Only askback's own pages can. */
  onWaive?: (tool: string, version: string) => Promise<unknown>;
  /** Asked at each round. By default the form takes the focus. */
  mayTakeFocus?: () => boolean;
  /** Where the user's changes are kept, if they are to outlive this component. */
  draft?: Draft;
}

export function QuestionForm(props: QuestionFormProps): JSX.Element {
  const { question } = props;
  const heading = useId();
  const form = useRef<HTMLDivElement>(null);
  const [draft] = useState(() => props.draft ?? new Draft());
  const [, redraw] = useState({});
  const edits = draft.editsIn(question);
  const [failure, setFailure] = useState("");
  const [lastSent, setLastSent] = useState<Question>();
  /** The version of the tool that the user has ticked the box for. */
  const [waived, setWaived] = useState<string>();
  const isSent = lastSent?.id === question.id;
  const fields = useMemo(
    () =>
      question.fields
        // A cell that was asked for in words is in its table too.
        .filter(({ fixed, row }) => !fixed && !row)
        .map((entry) => (lastSent && !isSent ? flagIfSkipped(entry, lastSent) : entry)),
    [question, lastSent],
  );
  const isEditable = fields.some((entry) => !isSecret(entry));

  useEffect(() => {
    setFailure("");
    if (form.current && props.mayTakeFocus?.() !== false) bringIntoView(form.current, question);
  }, [question.id]);

  function answer(send: () => Promise<unknown>): void {
    if (isSent) return;
    setLastSent(question);
    setFailure("");
    send().catch((error: Error) => {
      setLastSent(lastSent);
      setFailure(error.message);
    });
  }

  function submit(): void {
    answer(async () => {
      requireFinished(form.current);
      if (waived && waived === question.waiver) await props.onWaive?.(question.tool, waived);
      const consent = question.approval && { [question.consent]: true };
      await props.onSubmit({ ...draft.takeAll(question), ...consent });
    });
  }

  function edit(entry: Entry, held: Held): void {
    draft.edit(question, entry, held);
    redraw({});
  }

  return (
    <div ref={form} class="ask-form" role="form" aria-labelledby={heading} tabIndex={-1} data-question={question.id}>
      {question.note && (
        <p class="ask-note" role="status">
          {question.note}
        </p>
      )}
      <h2 id={heading} dir="auto">
        {question.message}
      </h2>
      <Summary fields={question.fields.filter(({ computed }) => !computed || !isEditable)} />
      <Fields
        fields={fields}
        scripted={question.scripted}
        language={question.language}
        edits={edits}
        onEdit={edit}
        onEnter={() => question.approval || submit()}
      />
      {/* Only the server can work these out, so they are out of date once a value is changed. */}
      {isEditable && Object.keys(edits).length === 0 && (
        <Summary fields={question.fields.filter(({ computed }) => computed)} />
      )}
      {question.host && (
        <p class="ask-destination">
          {tWithElements("web-form-secret-destination", { host: <strong>{question.host}</strong> })}
        </p>
      )}
      {question.waiver && props.onWaive && (
        <label class="ask-option">
          <input
            type="checkbox"
            checked={waived === question.waiver}
            onChange={({ currentTarget }) =>
              setWaived(currentTarget.checked ? (question.waiver ?? undefined) : undefined)
            }
          />
          <span>{t("web-form-waive")}</span>
        </label>
      )}
      <Failure message={failure} />
      <div class="ask-actions">
        {/* Approve can take the place of the last round's button, so it inherits neither its focus nor a double click. */}
        <button
          key={question.approval && question.id}
          type="button"
          class="ask-button ask-primary"
          aria-disabled={isSent}
          onClick={({ detail }) => detail < 2 && submit()}
        >
          {question.approval ? t("web-form-approve") : t("web-form-submit")}
        </button>
        <button type="button" class="ask-button" aria-disabled={isSent} onClick={() => answer(props.onDecline)}>
          {t("web-form-decline")}
        </button>
        {isSent ? (
          <span class="ask-time">{t("web-working")}</span>
        ) : (
          <TimeLeft until={question.expires_at} clockOffset={props.clockOffset} />
        )}
      </div>
    </div>
  );
}

/** Shows a form from its top, since it can be taller than the screen, and gives it the focus. */
function bringIntoView(form: HTMLElement, { note }: Question): void {
  const wanted = FOCUS_ORDER.map((selector) => form.querySelector<HTMLElement>(selector)).find(Boolean);
  // The focus comes first, since a date input scrolls into view whatever it is told.
  (wanted ?? form).focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
  form.firstElementChild?.scrollIntoView({ block: "nearest" });
  // A note may be the only reply to what the user just said. Without one, a refused value is what they must see.
  if (!note && wanted?.getAttribute("aria-invalid") === "true") wanted.scrollIntoView({ block: "nearest" });
}

/** A secret sent empty, or a scripted question sent blank, comes back with no problem, so the form says why. */
function flagIfSkipped(entry: Entry, sent: Question): Entry {
  const wasRequired = sent.fields.some(({ name, required }) => required && name === entry.name);
  const isSkipped = wasRequired && entry.required && !entry.table && entry.state === "missing";
  return isSkipped ? { ...entry, problem: entry.problem ?? t("web-form-needs-answer") } : entry;
}
