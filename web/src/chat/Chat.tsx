// One conversation, or the welcome before there is one, with the composer under it.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import type { Followed } from "../api/follow";
import { useAction } from "../api/hooks";
import type { Channel, Preference, Session } from "../api/schema";
import { IconButton } from "../Icon";
import { type LabelId, t, tWithElements } from "../language/text";
import { NEW_CHAT } from "../shell/location";
import { useAnnouncing } from "./announcing";
import { Composer, focusComposer } from "./Composer";
import { unsentContent } from "./drafts";
import { askingCall, isOfferOpen } from "./items";
import { Markdown } from "./Markdown";
import { Replies, YesOrNo } from "./Replies";
import { useScrolling } from "./scrolling";
import { Transcript } from "./Transcript";
import { Welcome } from "./Welcome";

/** On a touch screen, focusing the composer raises a keyboard over the chat. */
const TOUCH = matchMedia("(pointer: coarse)");

const PLACEHOLDERS: Record<Channel, LabelId> = {
  form: "web-chat-placeholder-form",
  words: "web-chat-placeholder-words",
  page: "web-chat-placeholder-page",
};

const draftKeyOf = (conversation = "new"): string => `draft:${conversation}`;

interface ChatProps {
  session: Session;
  id: string | undefined;
  known: Followed;
  prefer: Preference;
  /** Sends to a new conversation, and opens it. */
  begin: (send: (id: string) => Promise<unknown>) => Promise<void>;
}

export function Chat({ session, id, known, prefer, begin }: ChatProps): JSX.Element {
  const { busy, failure, run } = useAction(id);
  const scrolling = useScrolling(id);
  const asking = askingCall(known.items);
  const question = asking?.question;
  const isWorking = known.working && !question;
  const isGone = known.link === "gone";
  const isEmpty = id === undefined || (known.link === "live" && known.items.length === 0 && !known.working);
  const last = known.items.at(-1);
  const notice = last?.kind === "notice" && !last.dismissed && !known.working ? last : undefined;

  useAnnouncing(known);
  useEffect(() => {
    if (!TOUCH.matches) focusComposer();
  }, [id]);
  // When the form or button that had the focus goes away, the focus would otherwise fall to the top of the page.
  useEffect(() => {
    if (document.activeElement === document.body && !TOUCH.matches && getSelection()?.isCollapsed) focusComposer();
  }, [question?.id, notice?.position]);

  function act(send: (to: string) => Promise<unknown>): void {
    scrolling.toEnd();
    run(() => (id === undefined || isGone ? begin(send) : send(id)));
  }
  const say = (text: string, onSent?: (draftKey: string) => void): void =>
    act(async (to) => {
      await api.say(to, text, prefer, asking && unsentContent(to, asking));
      onSent?.(draftKeyOf(to));
    });

  return (
    <>
      <div
        class="scroller"
        ref={scrolling.viewport}
        onScroll={scrolling.onScroll}
        onClick={scrolling.onClick}
        onFocusIn={scrolling.onFocusIn}
        role="region"
        aria-label={t("web-chat")}
        tabIndex={0}
      >
        <div class={isEmpty || isGone ? "column centred" : "column"} ref={scrolling.content}>
          {isEmpty && <Welcome session={session} onPick={say} />}
          {isGone && (
            <div class="welcome">
              <h2>{t("web-chat-gone")}</h2>
              <p>{tWithElements("web-chat-gone-reason", { link: <a href={NEW_CHAT}>{t("web-chat-gone-link")}</a> })}</p>
            </div>
          )}
          {id !== undefined && !isGone && known.link !== "loading" && (
            <>
              <Transcript
                key={id}
                id={id}
                items={known.items}
                clockOffset={known.clockOffset}
                onAnswer={scrolling.toEnd}
              />
              {known.draft && (
                <div class="item from-model" aria-busy="true">
                  <Markdown text={known.draft} />
                </div>
              )}
              {question?.channel === "words" && (
                <Replies
                  question={question}
                  clockOffset={known.clockOffset}
                  onPick={say}
                  onDecline={() => act((to) => api.decline(to, question.id))}
                />
              )}
              {!known.working && isOfferOpen(known.items) && <YesOrNo onPick={say} />}
              {notice && (
                <button type="button" class="ask-button" aria-disabled={busy} onClick={() => act(api.retry)}>
                  {notice.reason === "error" ? t("web-retry") : t("web-chat-continue")}
                </button>
              )}
            </>
          )}
          <div role="status">
            {isWorking && !isGone && (
              <div class={known.draft ? "unseen" : "working"}>
                <i />
                <i />
                <i />
                <span class="unseen">{t("web-working")}</span>
              </div>
            )}
          </div>
        </div>
      </div>
      <div class="dock">
        {scrolling.isAway && !isEmpty && (
          <IconButton icon="down" label={t("web-chat-to-latest")} kind="to-end" onClick={scrolling.toEnd} />
        )}
        {known.link === "lost" && (
          <p class="ask-note" role="status">
            {t("web-chat-reconnecting")}
          </p>
        )}
        {failure && (
          <p class="ask-note failure" role="alert">
            {failure}
          </p>
        )}
        <Composer
          draftKey={draftKeyOf(id)}
          placeholder={t(question ? PLACEHOLDERS[question.channel] : "web-chat-placeholder")}
          onSend={say}
          onStop={isWorking && !isGone ? () => act(api.stop) : undefined}
        />
      </div>
    </>
  );
}
