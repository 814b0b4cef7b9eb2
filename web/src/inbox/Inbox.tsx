// The inbox: what waits for the user's approval, and their own requests. A notification's link shows just one.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction, useLoaded } from "../api/hooks";
import type { ApprovalRequest, Session } from "../api/schema";
import { Failure } from "../form/Failure";
import { t } from "../language/text";
import { INBOX, useWatched } from "../shell/location";
import { OwnCall, OwnCalls } from "./OwnCalls";
import { RequestCard } from "./RequestCard";
import "./inbox.css";

/** As many as the server sends at once. */
const PAGE = 100;

interface InboxProps {
  session: Session;
  count: number;
  onDecided: () => void;
}

export function Inbox(props: InboxProps): JSX.Element {
  const hash = useWatched(window, "hashchange", () => location.hash);
  const [, kind, id] = /^#\/(inbox|requests)\/([\w-]+)$/.exec(hash) ?? [];
  return (
    <div class="inbox" role="region" aria-label={t("web-inbox")} tabIndex={0}>
      {id ? (
        <section key={id}>
          <h2>{t(kind === "inbox" ? "web-inbox-waiting" : "web-inbox-own")}</h2>
          {kind === "inbox" ? <OneRequest id={id} {...props} /> : <OwnCall id={id} />}
          <a href={INBOX}>{t("web-inbox-all")}</a>
        </section>
      ) : (
        <>
          {props.session.may_approve && <Waiting {...props} />}
          <OwnCalls />
        </>
      )}
    </div>
  );
}

function OneRequest({ id, session, onDecided }: InboxProps & { id: string }): JSX.Element {
  const { value: request, failure } = useLoaded(() => api.approvalRequest(id), [id]);
  if (request) return <RequestCard request={request} onDecided={onDecided} />;
  return (
    <p class="ask-note" role="status">
      {failure ? `${failure} ${t("web-page-signed-in-as", { user: session.user_name })}` : t("web-loading")}
    </p>
  );
}

/** Nothing is put into the list unasked, since a card that moved could take a press that was meant for another. */
function Waiting({ count, onDecided }: InboxProps): JSX.Element {
  const [requests, setRequests] = useState<ApprovalRequest[]>();
  const [hasOlder, setHasOlder] = useState(false);
  const [decided, setDecided] = useState(0);
  const { failure, run } = useAction();

  function load(shown: ApprovalRequest[]): void {
    run(async () => {
      const page = await api.inbox(shown.at(-1)?.asked_at ?? "");
      setRequests([...shown, ...page]);
      setHasOlder(page.length === PAGE);
      if (shown.length === 0) setDecided(0);
      onDecided();
    });
  }

  function noteDecided(): void {
    setDecided((last) => last + 1);
    onDecided();
  }

  const isEmpty = requests?.length === 0;
  useEffect(() => load([]), []);
  useEffect(() => void (isEmpty && count > 0 && load([])), [count]);
  return (
    <section aria-label={t("web-inbox-waiting")}>
      <div class="inbox-bar">
        <h2>{t("web-inbox-waiting")}</h2>
        <button
          type="button"
          class={requests && !hasOlder && count > requests.length - decided ? "ask-button has-news" : "ask-button"}
          onClick={() => load([])}
        >
          {t("web-insights-refresh")}
        </button>
      </div>
      <Failure message={failure} />
      {isEmpty && <p class="quiet">{t("web-inbox-none")}</p>}
      {requests?.map((request) => (
        <RequestCard key={request.id} request={request} onDecided={noteDecided} />
      ))}
      {requests && hasOlder && (
        <button type="button" class="ask-button" onClick={() => load(requests)}>
          {t("web-results-more")}
        </button>
      )}
    </section>
  );
}
