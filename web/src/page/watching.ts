// Keeps the page's call up to date, since it can be answered elsewhere, expire, or take a while to run.
import { useEffect, useRef, useState } from "preact/hooks";
import { api, explain, Refusal } from "../api/client";
import type { Action, PageView, Question } from "../api/schema";
import { currentLanguage, switchLanguage } from "../language/current";
import { watchIdentity } from "../shell/identity";

/** How often to look at a call that has not ended. */
const POLL_MS = 1500;

export type Known = { view: PageView; clockOffset: number } | "signed-out" | "not-found";

export interface WatchedCall {
  /** Undefined until the first look has succeeded. */
  known: Known | undefined;
  /** Why the last look failed. */
  failure: string;
  /** Set if the open question has replaced the one that the user was looking at, through no answer of theirs here. */
  replaced: "while-reading" | "while-answering" | undefined;
  look: () => Promise<void>;
  answer: (question: Question, action: Action, content: object) => Promise<void>;
}

/** The page arrives in the browser's language. If the call's can't be loaded, it can still be answered in that. */
async function followLanguageOf({ language }: PageView): Promise<void> {
  if (language && language !== currentLanguage().code)
    await api.messages(language).then(switchLanguage, () => undefined);
}

export function useWatchedCall(path: string): WatchedCall {
  const [known, setKnown] = useState<Known>();
  const [failure, setFailure] = useState("");
  const [replaced, setReplaced] = useState<WatchedCall["replaced"]>();
  // Counts the looks and answers that have begun, so that a slow look can't undo a later one's result.
  const latest = useRef(0);
  const isAnswering = useRef(false);
  const shownQuestion = useRef<string | undefined>(undefined);
  const isUnfinished = typeof known === "object" && !known.view.outcome;

  function show(view: PageView): void {
    shownQuestion.current = view.question?.id;
    setKnown({ view, clockOffset: Date.parse(view.now) - Date.now() });
  }

  async function look(): Promise<void> {
    if (isAnswering.current) return;
    const mine = (latest.current += 1);
    try {
      const view = await api.page(path);
      await followLanguageOf(view);
      if (latest.current !== mine) return;
      if (shownQuestion.current && view.question?.id !== shownQuestion.current) setReplaced("while-reading");
      show(view);
    } catch (error) {
      if (latest.current !== mine) return;
      const status = error instanceof Refusal ? error.status : 0;
      if (status === 401) setKnown("signed-out");
      else if (status === 404) setKnown("not-found");
      else setFailure(explain(error));
    }
  }

  async function answer(question: Question, action: Action, content: object): Promise<void> {
    setReplaced(undefined);
    latest.current += 1;
    isAnswering.current = true;
    try {
      show(await api.answerPage(path, question.id, action, content).finally(() => (isAnswering.current = false)));
    } catch (error) {
      // Even an answer that got no response may have been acted on.
      await look();
      if (error instanceof Refusal && error.status === 409) setReplaced("while-answering");
      throw error;
    }
  }

  useEffect(() => {
    void look();
    return watchIdentity(look);
  }, []);
  useEffect(() => {
    if (!isUnfinished) return undefined;
    let timer: number | undefined;
    // Each look waits for the one before it, which a slow network would otherwise never let count.
    async function poll(): Promise<void> {
      if (!document.hidden) await look();
      if (timer !== undefined) timer = setTimeout(poll, POLL_MS);
    }
    timer = setTimeout(poll, POLL_MS);
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  }, [isUnfinished]);

  return { known, failure, replaced, look, answer };
}
