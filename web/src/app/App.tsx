// A tool's result inside an MCP host: its question as a form or as a way to the secure page, and then its ending.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Action } from "../api/schema";
import { Ending } from "../form/Ending";
import { PageLink } from "../form/PageLink";
import { QuestionForm } from "../form/QuestionForm";
import { attempt, connect, request, type Result } from "./host";
import { type Asked, askedIn, messageOf, report, say, statusOf } from "./results";

/** The host shows the whole result to the model, which tells the user. */
const MOST_CHARACTERS = 400;
const TELL_THE_MODEL = "Tell the assistant that you have answered, so that it carries on.";

export function App(): JSX.Element {
  const [latest, setLatest] = useState<{ result: Result; receivedAt: number }>();
  const [status, setStatus] = useState("Working…");
  const [advice, setAdvice] = useState("");
  const show = (result: Result): void => setLatest({ result, receivedAt: Date.now() });

  useLayoutEffect(() => {
    connect({ onResult: show, onCancelled: () => setStatus("Cancelled.") }).catch(() =>
      setStatus("The form could not load. Answer in the conversation instead."),
    );
  }, []);

  async function answer({ key, question }: Asked, action: Action, content: object): Promise<void> {
    const call = { name: "askback_answer", arguments: { key, action, content } };
    const result = await request("tools/call", call).catch((error: Error) => {
      throw new Error(`Try again, or ask the assistant for another way to answer. The host said: ${error.message}`);
    });
    const hasEnded = !askedIn(result);
    // A refusal that is not an outcome leaves the question open.
    if (hasEnded && result.isError && !statusOf(result)) throw new Error(messageOf(result));
    show(result);
    if (hasEnded && !(await report(question, result))) setAdvice(TELL_THE_MODEL);
  }

  if (!latest)
    return (
      <p class="ask-help" role="status">
        {status}
      </p>
    );
  const asked = askedIn(latest.result);
  if (!asked)
    return <Ending status={statusOf(latest.result)} message={brief(messageOf(latest.result))} advice={advice} />;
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
    setNote(isOpen ? "" : "The page did not open. Copy the link into your browser.");
    setStage("opened");
  }

  async function finish(): Promise<void> {
    setStage("finished");
    const isTold = await say(`I have answered “${shared.question.title}” on the secure page. Please carry on.`);
    setNote(isTold ? "The assistant has been told." : TELL_THE_MODEL);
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
        Open the secure page
      </button>
      {stage === "opened" && (
        <button type="button" class="ask-button" onClick={finish}>
          I have answered
        </button>
      )}
    </PageLink>
  );
}
