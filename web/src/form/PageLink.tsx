// A question that can be answered only on the secure page. It has no fields.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Question } from "../api/schema";
import { t } from "../language/text";
import { Failure } from "./Failure";
import { TimeLeft } from "./TimeLeft";

interface PageLinkProps {
  question: Question;
  clockOffset: number;
  onDecline: () => Promise<unknown>;
  /** The controls that lead to the page. */
  children: ComponentChildren;
  /** Shown under them. */
  footer?: ComponentChildren;
}

export function PageLink({ question, clockOffset, onDecline, children, footer }: PageLinkProps): JSX.Element {
  const heading = useId();
  const [failure, setFailure] = useState("");
  const decline = (): void => void onDecline().catch((error: Error) => setFailure(error.message));
  return (
    <div class="ask-form" role="group" aria-labelledby={heading}>
      {question.note && <p class="ask-note">{question.note}</p>}
      <h2 id={heading} dir="auto">
        {question.message}
      </h2>
      <p class="ask-destination">{t("web-form-answer-on-page")}</p>
      <Failure message={failure} />
      <div class="ask-actions">
        {children}
        <button type="button" class="ask-button" onClick={decline}>
          {t("web-form-decline")}
        </button>
        <TimeLeft until={question.expires_at} clockOffset={clockOffset} />
      </div>
      {footer}
    </div>
  );
}
