// One of the user's own calls that needs approval: where it stands, and a way to take it back.
import type { JSX } from "preact";
import { useAction } from "../api/hooks";
import { Failure } from "../form/Failure";
import { t } from "../language/text";
import { EMBED_QUERY, IS_FRAMED } from "../shell/location";
import { when } from "./people";

interface PendingCallProps {
  message: string;
  until: string;
  /** Set if it was approved, and this question now waits on the page. */
  questionId?: string | null;
  onWithdraw?: () => Promise<unknown>;
}

export function PendingCall({ message, until, questionId, onWithdraw }: PendingCallProps): JSX.Element {
  const { busy, failure, run } = useAction();
  return (
    <div class="ask-form ask-ending" role="group" aria-label={t("web-status-pending")} data-status="pending">
      <p dir="auto">{message}</p>
      <Failure message={failure} />
      <div class="ask-actions">
        {questionId && (
          <a
            class="ask-button ask-primary"
            href={`/questions/${encodeURIComponent(questionId)}${EMBED_QUERY}`}
            // A frame's cookie doesn't reach a new tab.
            target={IS_FRAMED ? undefined : "_blank"}
            rel="noopener"
          >
            {t("web-form-open-page")}
          </a>
        )}
        {onWithdraw && (
          <button
            type="button"
            class="ask-button"
            aria-disabled={busy}
            onClick={({ detail }) => detail < 2 && run(onWithdraw)}
          >
            {t("web-inbox-withdraw")}
          </button>
        )}
        <span class="ask-time">{t("web-inbox-until", { until: when(until) })}</span>
      </div>
    </div>
  );
}
