// A tool's result inside an MCP host: its question as a form or as a way to the secure page, and then its ending.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Action } from "../api/schema";
import { Ending } from "../form/Ending";
import { PageLink } from "../form/PageLink";
import { QuestionForm } from "../form/QuestionForm";
import { switchLanguage } from "../language/current";
import { t } from "../language/text";
import { attempt, connect, request, type Result } from "./host";
import { type Asked, askedIn, messageOf, report, say, statusOf } from "./results";

/** The host shows the whole result to the model, which tells the user. */
const MOST_CHARACTERS = 400;

export function App(): JSX.Element {
  const [latest, setLatest] = useState<{ result: Result; receivedAt: number }>();
  const [status, setStatus] = useState(t("web-working"));
  const [advice, setAdvice] = useState("");

  function show(result: Result): void {
    const messages = askedIn(result)?.messages;
    if (messages) switchLanguage(messages);
    setLatest({ result, receivedAt: Date.now() });
  }

  useLayoutEffect(() => {
    connect({ onResult: show, onCancelled: () => setStatus(t("web-app-cancelled")) }).catch(() =>
      setStatus(t("web-app-not-loaded")),
    );
  }, []);

  async function answer({ key, question }: Asked, action: Action, content: object): Promise<void> {
    const call = { name: "askback_answer", arguments: { key, action, content } };
    const result = await request("tools/call", call).catch((error: Error) => {
      throw new Error(t("web-app-host-refused", { reason: error.message }));
    });
    const hasEnded = !askedIn(result);
    // A refusal that is not an outcome leaves the question open.
    if (hasEnded && result.isError && !statusOf(result)) throw new Error(messageOf(result));
    show(result);
    if (hasEnded && !(await report(question, result))) setAdvice(t("web-app-tell-assistant"));
  }

  if (!latest)
    return (
      <p class="ask-help" role="status">
        {status}
      </p>
    );
  const asked = askedIn(latest.result);
  if (!asked) {
    const url = latest.result.structuredContent?.download_url;
    return (
      <Ending status={statusOf(latest.result)} message={brief(messageOf(latest.result))} advice={advice}>
        {typeof url === "string" && (
          <div class="ask-actions">
            <button type="button" class="ask-button" onClick={() => attempt("ui/open-link", { url })}>
              {t("web-file-download")}
            </button>
          </div>
        )}
      </Ending>
    );
  }
  const shared = {
    question: asked.question,
    clockOffset: Date.parse(asked.now) - latest.receivedAt,
    onDecline: () => answer(asked, "decline", {}),
  };
  if (asked.url) return <Link key={asked.url} url={asked.url} {...shared} />;
  return (
    <QuestionForm
      {...shared}
      onSubmit={(content) => answer(asked, "accept", content)}
      mayTakeFocus={() => document.hasFocus()}
    />
  );
}

function brief(text: string): string {
  const characters = [...text];
  return characters.length > MOST_CHARACTERS ? `${characters.slice(0, MOST_CHARACTERS).join("")}…` : text;
}

type LinkProps = { url: string } & Omit<Parameters<typeof PageLink>[0], "children">;

/** The App can't see what happens on the page, so the user says when it is done. */
function Link({ url, ...shared }: LinkProps): JSX.Element {
  const [note, setNote] = useState("");
  const [stage, setStage] = useState<"new" | "opened" | "finished">("new");

  async function open(): Promise<void> {
    const isOpen = await attempt("ui/open-link", { url });
    setNote(isOpen ? "" : t("web-app-page-not-opened"));
    setStage("opened");
  }

  async function finish(): Promise<void> {
    setStage("finished");
    const isTold = await say(t("web-app-say-answered-on-page", { title: shared.question.title }));
    setNote(isTold ? t("web-app-assistant-told") : t("web-app-tell-assistant"));
  }

  const footer = (
    <div>
      <p class="ask-help link">{url}</p>
      <p class="ask-destination" role="status">
        {note}
      </p>
    </div>
  );
  return (
    <PageLink {...shared} footer={footer}>
      <button type="button" class="ask-button ask-primary" onClick={open}>
        {t("web-form-open-page")}
      </button>
      {stage === "opened" && (
        <button type="button" class="ask-button" onClick={finish}>
          {t("web-app-answered")}
        </button>
      )}
    </PageLink>
  );
}
