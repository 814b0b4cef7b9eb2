// A question that is answered by signing in to a backend, at its provider.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Entry, Question } from "../api/schema";
import { Failure } from "../form/Failure";
import { Summary } from "../form/Summary";
import { TimeLeft } from "../form/TimeLeft";
import { t, tWithElements } from "../language/text";
import { IS_FRAMED } from "../shell/location";

export const accountIn = (question: Question): Entry | undefined =>
  question.fields.find(({ remembered, format }) => remembered && format === "oauth");

interface BackendSignInProps {
  question: Question;
  clockOffset: number;
  onDecline: () => Promise<unknown>;
}

export function BackendSignIn({ question, clockOffset, onDecline }: BackendSignInProps): JSX.Element {
  const heading = useId();
  const { failure, run } = useAction();
  const problem = accountIn(question)?.problem;
  return (
    <div class="ask-form" role="group" aria-labelledby={heading}>
      {problem && (
        <p class="ask-note" role="alert">
          {problem}
        </p>
      )}
      <h2 id={heading} dir="auto">
        {question.message}
      </h2>
      <Summary fields={question.fields} />
      <p class="ask-destination">
        {tWithElements("web-form-sign-in-destination", { host: <strong>{question.host}</strong> })}
      </p>
      <Failure message={failure} />
      <div class="ask-actions">
        {/* Providers refuse to be shown in a frame. */}
        <a
          class="ask-button ask-primary"
          href={`/questions/${question.id}/sign-in`}
          target={IS_FRAMED ? "_blank" : undefined}
        >
          {t("web-form-sign-in")}
        </a>
        <button type="button" class="ask-button" onClick={() => run(onDecline)}>
          {t("web-form-decline")}
        </button>
        <TimeLeft until={question.expires_at} clockOffset={clockOffset} />
      </div>
    </div>
  );
}
