// One call's questions, for the user who was asked, and then its outcome. Nothing typed here is stored.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, explain, Refusal } from "../api/client";
import type { Action, PageView, Question } from "../api/schema";
import { Ending } from "../form/Ending";
import { Download } from "../form/FileLinks";
import { QuestionForm } from "../form/QuestionForm";
import { Logo } from "../Icon";
import { currentLanguage, switchLanguage } from "../language/current";
import { t, tWithElements } from "../language/text";
import { IS_FRAMED } from "../shell/location";
import { NotLoaded } from "../shell/NotLoaded";
import { SignIn } from "../shell/SignIn";

/** How often to look for the outcome of an action that is running. */
const POLL_MS = 1000;

type Known = { view: PageView; clockOffset: number } | "signed-out" | "not-found";

/** In a frame the page takes the chat's place, and there is no tab to close. */
const cameFromFramedChat = (): boolean => IS_FRAMED && document.referrer === `${location.origin}/`;

/** The page arrives in the browser's language. If the question's can't be loaded, it can still be answered in that. */
async function followLanguageOf({ language }: Question): Promise<void> {
  if (language !== currentLanguage().code) await api.messages(language).then(switchLanguage, () => undefined);
}

export function Page({ path }: { path: string }): JSX.Element | null {
  const [known, setKnown] = useState<Known>();
  const [failure, setFailure] = useState("");
  const [replaced, setReplaced] = useState<string>();
  // Counts what has been shown, so that a slow look can't undo the result of an answer.
  const shown = useRef(0);
  const view = typeof known === "object" ? known.view : undefined;
  const isRunning = view !== undefined && !view.question && !view.outcome;

  function show(next: PageView): void {
    shown.current += 1;
    setKnown({ view: next, clockOffset: Date.parse(next.now) - Date.now() });
  }

  async function load(): Promise<void> {
    const before = shown.current;
    try {
      const next = await api.page(path);
      if (next.question) await followLanguageOf(next.question);
      if (shown.current === before) show(next);
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 0;
      if (status === 401) setKnown("signed-out");
      else if (status === 404) setKnown("not-found");
      else setFailure(explain(error));
    }
  }

  async function answer(question: Question, action: Action, content: object): Promise<void> {
    setReplaced(undefined);
    try {
      show(await api.answerPage(path, question.id, action, content));
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) setReplaced(question.id);
      // Even an answer that got no response may have been acted on.
      await load();
      throw error;
    }
  }

  useEffect(() => void load(), []);
  useEffect(() => {
    const timer = isRunning ? setInterval(load, POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  useEffect(() => {
    if (view) document.title = view.question ? `${view.question.title} · askback` : "askback";
  }, [view]);

  if (known === undefined)
    return failure ? <NotLoaded heading={t("web-page-not-loaded")} failure={failure} onRetry={load} /> : null;
  if (known === "signed-out")
    return (
      <SignIn key={known} heading={t("web-page-sign-in")} reason={t("web-page-sign-in-reason")} onSignedIn={load}>
        <p>{tWithElements("web-page-sign-in-help", { command: <code>askback open</code> })}</p>
      </SignIn>
    );
  if (known === "not-found")
    return (
      <SignIn
        key={known}
        heading={t("web-page-absent")}
        reason={t("web-page-absent-reason")}
        isSwitch
        onSignedIn={load}
      >
        <p>{t("web-page-absent-help")}</p>
      </SignIn>
    );

  const { user, question, outcome } = known.view;
  return (
    <main class="page">
      <header>
        <Logo />
        <h1>{question?.title ?? "askback"}</h1>
        <p class="quiet">{t("web-page-signed-in-as", { user })}</p>
      </header>
      {question && replaced !== undefined && replaced !== question.id && (
        <p class="ask-note" role="alert">
          {t("web-page-question-changed")}
        </p>
      )}
      {question && (
        <QuestionForm
          question={question}
          clockOffset={known.clockOffset}
          onSubmit={(content) => answer(question, "accept", content)}
          onDecline={() => answer(question, "decline", {})}
        />
      )}
      {isRunning && (
        <p class="ask-form" role="status">
          {t("web-working")}
        </p>
      )}
      {outcome && (
        <Ending status={outcome.status} message={outcome.message} advice={IS_FRAMED ? undefined : t("web-page-close")}>
          <Download outcome={outcome} />
        </Ending>
      )}
      {cameFromFramedChat() && (
        <button type="button" class="ask-button" onClick={() => history.back()}>
          {t("web-page-back")}
        </button>
      )}
    </main>
  );
}
