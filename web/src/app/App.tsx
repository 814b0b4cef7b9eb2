// A tool's result inside an MCP host: its question as a form or as a way to the secure page, and then its ending.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Action } from "../api/schema";
import { Draft } from "../form/edits";
import { Ending } from "../form/Ending";
import { PageLink } from "../form/PageLink";
import { QuestionForm } from "../form/QuestionForm";
import { Running } from "../form/Running";
import { switchLanguage } from "../language/current";
import { t } from "../language/text";
import { attempt, connect, request, type Result } from "./host";
import { type Asked, askedIn, messageOf, report, say, statusOf, tableIn } from "./results";
import { watch } from "./watching";

/** The host shows the whole result to the model, which tells the user. */
const MOST_CHARACTERS = 400;

export function App(): JSX.Element {
  const [latest, setLatest] = useState<{ result: Result; receivedAt: number }>();
  /** What the server has said of the latest result's question since. */
  const [phase, setPhase] = useState<"unchanged" | "running" | "gone">("unchanged");
  const [isAnswering, setAnswering] = useState(false);
  /** The tool's title, from when the user went to the secure page until the model has been told. */
  const [onPage, setOnPage] = useState<string>();
  const [status, setStatus] = useState(t("web-working"));
  const [advice, setAdvice] = useState("");
  const [draft] = useState(() => new Draft());
  const asked = latest && askedIn(latest.result);

  function show(result: Result): void {
    const messages = askedIn(result)?.messages;
    if (messages) switchLanguage(messages);
    setLatest({ result, receivedAt: Date.now() });
    setPhase("unchanged");
  }

  useLayoutEffect(() => {
    connect({ onResult: show, onCancelled: () => setStatus(t("web-app-cancelled")) }).catch(() =>
      setStatus(t("web-app-not-loaded")),
    );
  }, []);
  useEffect(() => {
    if (!asked || isAnswering || phase === "gone") return undefined;
    return watch(asked.key, (finding) => (typeof finding === "string" ? setPhase(finding) : show(finding)));
  }, [asked, isAnswering, phase === "gone"]);

  async function answer({ key, question }: Asked, action: Action, content: object): Promise<void> {
    setAnswering(true);
    const result = await request("tools/call", { name: "askback_answer", arguments: { key, action, content } })
      .catch((error: Error) => {
        throw new Error(t("web-app-host-refused", { reason: error.message }));
      })
      .finally(() => setAnswering(false));
    const hasEnded = !askedIn(result);
    // A refusal that is not an outcome leaves the question open.
    if (hasEnded && result.isError && !statusOf(result)) throw new Error(messageOf(result));
    show(result);
    setOnPage(undefined);
    if (hasEnded && !(await report(question, result))) setAdvice(t("web-app-tell-assistant"));
  }

  async function openPage(url: string, title: string): Promise<void> {
    setAdvice((await attempt("ui/open-link", { url })) ? "" : t("web-app-page-not-opened"));
    setOnPage(title);
  }

  /** The model may have been told in words by now, so it is the user who says that it should go on. */
  async function tellModel(title: string): Promise<void> {
    setOnPage(undefined);
    const isTold = await say(t("web-app-say-answered-on-page", { title }));
    setAdvice(isTold ? t("web-app-assistant-told") : t("web-app-tell-assistant"));
  }

  if (!latest)
    return (
      <p class="ask-help" role="status">
        {status}
      </p>
    );
  const answered = onPage !== undefined && (
    <button type="button" class="ask-button" onClick={() => tellModel(onPage)}>
      {t("web-app-answered")}
    </button>
  );
  const downloadUrl = latest.result.structuredContent?.download_url;
  const download = typeof downloadUrl === "string" && (
    <button type="button" class="ask-button" onClick={() => attempt("ui/open-link", { url: downloadUrl })}>
      {t("web-file-download")}
    </button>
  );
  const table = tableIn(latest.result);
  const message = table ? messageOf(latest.result) : brief(messageOf(latest.result));
  if (!asked)
    return (
      <Ending status={statusOf(latest.result)} message={message} table={table} draft={draft} advice={advice}>
        {(download || answered) && (
          <>
            {download}
            {answered}
          </>
        )}
      </Ending>
    );
  if (phase === "gone") return <Ending status={undefined} message={t("web-app-gone")} />;
  if (phase === "running") return <Running />;

  const { question, url } = asked;
  const shared = {
    question,
    clockOffset: Date.parse(asked.now) - latest.receivedAt,
    onDecline: () => answer(asked, "decline", {}),
  };
  if (url)
    return (
      <PageLink {...shared} footer={<LinkFooter url={url} advice={advice} />}>
        <button type="button" class="ask-button ask-primary" onClick={() => openPage(url, question.title)}>
          {t("web-form-open-page")}
        </button>
        {answered}
      </PageLink>
    );
  return (
    <QuestionForm
      {...shared}
      draft={draft}
      onSubmit={(content) => answer(asked, "accept", content)}
      mayTakeFocus={() => document.hasFocus()}
    />
  );
}

function brief(text: string): string {
  const characters = [...text];
  return characters.length > MOST_CHARACTERS ? `${characters.slice(0, MOST_CHARACTERS).join("")}…` : text;
}

function LinkFooter({ url, advice }: { url: string; advice: string }): JSX.Element {
  return (
    <div>
      <p class="ask-help link">{url}</p>
      <p class="ask-destination" role="status">
        {advice}
      </p>
    </div>
  );
}
