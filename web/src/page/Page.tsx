// One call's questions, for the user who was asked, and then its outcome. Nothing typed here is stored.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { PageView } from "../api/schema";
import { Draft } from "../form/edits";
import { Ending } from "../form/Ending";
import { Failure } from "../form/Failure";
import { QuestionForm } from "../form/QuestionForm";
import { Running } from "../form/Running";
import { IconButton, Logo } from "../Icon";
import { PendingCall } from "../inbox/PendingCall";
import { t, tWithElements } from "../language/text";
import { AllowedTools } from "../shell/AllowedTools";
import { announceEnding } from "../shell/embedding";
import { signOut } from "../shell/identity";
import { EMBED_QUERY, IS_EMBEDDED, IS_FRAMED } from "../shell/location";
import { NotLoaded } from "../shell/NotLoaded";
import { SavedKeys } from "../shell/SavedKeys";
import { SignIn } from "../shell/SignIn";
import { accountIn, BackendSignIn } from "./BackendSignIn";
import { useWatchedCall, type WatchedCall } from "./watching";

/** In a frame the page takes the chat's place, and there is no tab to close. */
const cameFromFramedChat = (): boolean => IS_FRAMED && document.referrer === `${location.origin}/${EMBED_QUERY}`;

export function Page({ path }: { path: string }): JSX.Element | null {
  const watched = useWatchedCall(path);
  const { known, failure, look } = watched;
  if (known === undefined)
    return failure ? <NotLoaded heading={t("web-page-not-loaded")} failure={failure} onRetry={look} /> : null;
  if (known === "signed-out")
    return (
      <SignIn key={known} heading={t("web-page-sign-in")} reason={t("web-page-sign-in-reason")} onSignedIn={look}>
        <p>{tWithElements("web-page-sign-in-help", { command: <code>askback open</code> })}</p>
      </SignIn>
    );
  if (known === "not-found")
    return (
      <SignIn key={known} heading={t("web-page-absent")} reason={t("web-page-absent-reason")} onSignedIn={look}>
        <p>{t("web-page-absent-help")}</p>
      </SignIn>
    );
  return <Call {...watched} {...known} />;
}

type CallProps = WatchedCall & { view: PageView; clockOffset: number };

function Call({ view, clockOffset, replaced, look, answer }: CallProps): JSX.Element {
  const { user, call_id: id, question, pending, outcome } = view;
  const title = question?.title ?? view.title;
  // It outlives the form, which comes back if the backend refuses a value.
  const [draft] = useState(() => new Draft());
  const { failure, run } = useAction();

  useEffect(() => {
    document.title = title ? `${title} · askback` : "askback";
  }, [title]);
  useEffect(() => {
    if (outcome) announceEnding({ id, tool: outcome.tool, status: outcome.status });
  }, [outcome]);

  return (
    <main class={IS_EMBEDDED ? "page embedded" : "page"}>
      <header>
        <Logo />
        <div>
          <h1>{title ?? "askback"}</h1>
          <p class="quiet">{t("web-page-signed-in-as", { user })}</p>
        </div>
        {view.has_waivable_tools && <AllowedTools />}
        <SavedKeys />
        {!IS_EMBEDDED && (
          <IconButton icon="leave" label={t("web-sign-out")} onClick={() => run(() => signOut().then(look))} />
        )}
      </header>
      <Failure message={failure} />
      {question && replaced && (
        <p class="ask-note" role="alert">
          {t(replaced === "while-reading" ? "web-page-question-replaced" : "web-page-question-changed")}
        </p>
      )}
      {question && accountIn(question) && (
        <BackendSignIn
          question={question}
          clockOffset={clockOffset}
          onDecline={() => answer(question, "decline", {})}
        />
      )}
      {question && !accountIn(question) && (
        <QuestionForm
          question={question}
          clockOffset={clockOffset}
          draft={draft}
          onWaive={api.waive}
          onSubmit={(content) => answer(question, "accept", content)}
          onDecline={() => answer(question, "decline", {})}
        />
      )}
      {pending && (
        <PendingCall
          message={pending.message}
          until={pending.expires_at}
          onWithdraw={() => api.withdraw(id).then(look)}
        />
      )}
      {!question && !pending && !outcome && <Running />}
      {outcome && (
        <Ending
          status={outcome.status}
          outcome={outcome}
          table={outcome.done?.table}
          message={outcome.message}
          draft={draft}
          advice={IS_FRAMED ? undefined : t("web-page-close")}
        />
      )}
      {cameFromFramedChat() && (
        <button type="button" class="ask-button" onClick={() => history.back()}>
          {t("web-page-back")}
        </button>
      )}
    </main>
  );
}
