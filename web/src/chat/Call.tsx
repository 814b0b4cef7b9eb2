// A tool call: a line that expands to its arguments and result, what the user chose, and its open form.
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Outcome, Question } from "../api/schema";
import { STATUSES } from "../form/Ending";
import { Download } from "../form/FileLinks";
import { PageLink } from "../form/PageLink";
import { QuestionForm } from "../form/QuestionForm";
import { Unsent } from "../form/Unsent";
import { asText } from "../form/values";
import { Icon, type IconName } from "../Icon";
import { PendingCall } from "../inbox/PendingCall";
import { type LabelId, t } from "../language/text";
import { isComposing } from "./Composer";
import { draftOf } from "./drafts";
import type { CallItem } from "./items";
import { EMBED_QUERY, IS_FRAMED } from "../shell/location";

/** What a call's form needs from its conversation. */
export interface Answering {
  id: string;
  clockOffset: number;
  onAnswer: () => void;
}

type Stage = Outcome["status"] | "running" | "asking" | "pending";

const STAGES: Record<Stage, LabelId> = {
  running: "web-status-running",
  asking: "web-status-asking",
  pending: "web-status-pending",
  ...STATUSES,
};
const ICONS: Partial<Record<Stage, IconName>> = {
  running: "spinner",
  asking: "question",
  pending: "clock",
  done: "check",
  failed: "alert",
  unknown: "alert",
};

export function Call({ call, ...answering }: Answering & { call: CallItem }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const stage =
    call.outcome?.status ??
    (call.question || call.pending?.question_id ? "asking" : call.pending ? "pending" : "running");
  const [icon, status] = [ICONS[stage] ?? "close", t(STAGES[stage])];
  return (
    <div class="item call" role="group" aria-label={t("web-call", { title: call.title })} data-stage={stage}>
      <button type="button" class="call-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name={icon} />
        <span class="call-title">{call.title}</span> <code>{call.tool}</code> <span class="call-status">{status}</span>
        <Icon name="chevron" />
      </button>
      {isOpen && <Details call={call} />}
      {call.selected.length > 0 && !call.question && <Selected call={call} />}
      {call.asked && call.outcome && stage !== "done" && (
        <p class="call-asked" dir="auto">
          {call.asked}
        </p>
      )}
      {stage === "expired" && <Unsent draft={draftOf(answering.id, call.id)} />}
      <Download outcome={call.outcome} />
      {call.pending && (
        <PendingCall
          message={call.pending.message}
          until={call.pending.expires_at}
          questionId={call.pending.question_id}
          onWithdraw={() => api.withdraw(call.id)}
        />
      )}
      {call.question?.channel === "form" && <Form call={call.id} question={call.question} {...answering} />}
      {call.question?.channel === "page" && <Link question={call.question} {...answering} />}
    </div>
  );
}

function Details({ call: { outcome, arguments: given } }: { call: CallItem }): JSX.Element {
  return (
    <dl class="call-details">
      <dt>{t("web-call-arguments")}</dt>
      <dd>
        <pre>{asText(outcome?.done?.arguments ?? given)}</pre>
      </dd>
      {outcome && (
        <>
          <dt>{t("web-call-result")}</dt>
          <dd>
            <pre>{asText(outcome.done?.result ?? outcome.message)}</pre>
          </dd>
        </>
      )}
    </dl>
  );
}

function Selected({ call }: { call: CallItem }): JSX.Element {
  // Once the form is gone, an answer to a model's question means little without it.
  const asked = call.selected.some(({ name }) => name === "question") ? undefined : call.arguments.question;
  return (
    <div class="selected" role="group" aria-label={t("web-call-selected")}>
      <strong>
        <Icon name="check" />
        {t("web-call-selected")}
      </strong>
      {typeof asked === "string" && <p dir="auto">{asked}</p>}
      <dl>
        {call.selected.map(({ name, title, value }) => (
          <Fragment key={name}>
            <dt>{title}</dt>
            <dd dir="auto">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

function Link({ id, question, clockOffset }: Answering & { question: Question }): JSX.Element {
  return (
    <PageLink question={question} clockOffset={clockOffset} onDecline={() => api.decline(id, question.id)}>
      <a
        class="ask-button ask-primary"
        href={`/questions/${encodeURIComponent(question.id)}${EMBED_QUERY}`}
        // A frame's cookie doesn't reach a new tab.
        target={IS_FRAMED ? undefined : "_blank"}
        rel="noopener"
      >
        {t("web-form-open-page")}
      </a>
    </PageLink>
  );
}

function Form({
  id,
  call,
  question,
  clockOffset,
  onAnswer,
}: Answering & { call: string; question: Question }): JSX.Element {
  // Of several forms that open together, the first keeps the focus.
  const mayTakeFocus = (): boolean => {
    const busyForm = document.activeElement?.closest(".ask-form")?.parentElement;
    return !isComposing() && (!busyForm || busyForm.dataset.call === call);
  };
  return (
    <div data-call={call}>
      <QuestionForm
        question={question}
        clockOffset={clockOffset}
        onSubmit={(content) => {
          onAnswer();
          return api.accept(id, question.id, content);
        }}
        onDecline={() => {
          onAnswer();
          return api.decline(id, question.id);
        }}
        onWaive={api.waive}
        mayTakeFocus={mayTakeFocus}
        draft={draftOf(id, call)}
      />
    </div>
  );
}
