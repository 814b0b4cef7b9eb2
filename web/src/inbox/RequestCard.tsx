// One request as its approver sees it, and their decision.
import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { api, Refusal } from "../api/client";
import { useAction } from "../api/hooks";
import type { ApprovalRequest, ApproverVerdict } from "../api/schema";
import { Failure } from "../form/Failure";
import { Summary } from "../form/Summary";
import { asText } from "../form/values";
import { t } from "../language/text";
import { labelOf, when } from "./people";

const LONGEST_COMMENT = 500;

export function RequestCard({ request, onDecided }: { request: ApprovalRequest; onDecided: () => void }): JSX.Element {
  const [heading, field] = [useId(), useId()];
  const [comment, setComment] = useState("");
  const [ending, setEnding] = useState<{ status: string; message: string }>();
  const { busy, failure, run } = useAction();
  const told = useRef<HTMLParagraphElement>(null);
  // The button that had the focus is gone.
  useEffect(() => told.current?.focus({ preventScroll: true }), [ending]);

  async function decide(verdict: ApproverVerdict): Promise<void> {
    const reply = await api.decide(request.id, verdict, comment).catch((error: unknown) => {
      if (error instanceof Refusal && [404, 409].includes(error.status))
        return { status: "gone", message: error.message };
      throw error;
    });
    setEnding(reply);
    onDecided();
  }

  return (
    <article class="ask-form request" aria-labelledby={heading}>
      <header>
        <h3 id={heading} dir="auto">
          {request.title}
        </h3>
        <p dir="auto">{t("web-inbox-asked-by", { who: labelOf(request.requester) })}</p>
        <p class="ask-help">
          {t("web-inbox-times", { asked: when(request.asked_at), until: when(request.expires_at) })}
        </p>
      </header>
      {request.may_repeat && <p class="ask-note">{t("web-inbox-may-repeat")}</p>}
      <Summary fields={request.fields} withSources />
      <details class="ask-help">
        <summary>{request.host ? t("web-inbox-sent-to", { host: request.host }) : t("web-inbox-exact")}</summary>
        <pre tabIndex={0}>{asText(request.arguments)}</pre>
      </details>
      {request.stages > 1 && (
        <ul class="stages">
          {request.approved.map(({ approver, comment: remark }) => (
            <li key={approver.id} dir="auto">
              {t("web-inbox-approved-by", { who: labelOf(approver) })} {remark && <q>{remark}</q>}
            </li>
          ))}
          <li>{t("web-inbox-stage", { stage: request.approved.length + 1, stages: request.stages })}</li>
        </ul>
      )}
      {ending ? (
        <p ref={told} class="decided" role="status" data-status={ending.status} tabIndex={-1}>
          {ending.message}
        </p>
      ) : (
        <>
          <div class="comment">
            <label for={field}>{t("web-inbox-comment")}</label>
            <textarea
              id={field}
              class="ask-input"
              rows={1}
              maxLength={LONGEST_COMMENT}
              value={comment}
              onInput={({ currentTarget }) => setComment(currentTarget.value)}
            />
          </div>
          <Failure message={failure} />
          <div class="ask-actions">
            {(["approve", "reject"] as const).map((verdict) => (
              <button
                key={verdict}
                type="button"
                class={verdict === "approve" ? "ask-button ask-primary" : "ask-button"}
                aria-disabled={busy}
                // The card shrinks once it is decided, and the next one's button may come to lie under a second click.
                onClick={({ detail }) => detail < 2 && run(() => decide(verdict))}
              >
                {t(verdict === "approve" ? "web-form-approve" : "web-inbox-reject")}
              </button>
            ))}
            {busy && <span class="ask-time">{t("web-working")}</span>}
          </div>
        </>
      )}
    </article>
  );
}
