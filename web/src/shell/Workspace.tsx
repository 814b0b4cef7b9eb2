// The page of a signed-in user: the sidebar, the open conversation or another view, and the tools panel.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, Refusal } from "../api/client";
import { useConversation, useLoaded } from "../api/hooks";
import type { Preference, Conversation } from "../api/schema";
import { Audit } from "../audit/Audit";
import { Chat } from "../chat/Chat";
import { focusComposer } from "../chat/Composer";
import { askingCall } from "../chat/items";
import { Icon, IconButton } from "../Icon";
import { useInboxCount } from "../inbox/count";
import { Inbox } from "../inbox/Inbox";
import { Insights } from "../insights/Insights";
import { t } from "../language/text";
import { useStored } from "../storage";
import { ToolsPanel } from "../tools/ToolsPanel";
import { AllowedTools } from "./AllowedTools";
import { ConfirmDelete } from "./ConfirmDelete";
import { Dialog } from "./Dialog";
import { addressOf, conversationIn, INBOX, IS_EMBEDDED, NEW_CHAT, USED_LINK, useWatched, viewIn } from "./location";
import { SavedKeys } from "./SavedKeys";
import { type Account, Sidebar, titleOf } from "./Sidebar";

const TITLES = { inbox: "web-inbox", insights: "web-insights", audit: "web-audit" } as const;
const NARROW = matchMedia("(max-width: 52rem)");

export function Workspace(account: Account): JSX.Element {
  const { session } = account;
  const id = useWatched(window, "hashchange", () => conversationIn(location.hash));
  const view = useWatched(window, "hashchange", () => viewIn(location.hash, session.owner));
  const [waiting, recount] = useInboxCount(session);
  const isNarrow = useWatched(NARROW, "change", () => NARROW.matches);
  const isHidden = useWatched(document, "visibilitychange", () => document.hidden);
  const known = useConversation(id);
  const [prefer, setPrefer] = useStored<Preference>("localStorage", "prefer", "form");
  const [panel, setPanel] = useState<"sidebar" | "tools">();
  const [doomed, setDoomed] = useState<Conversation>();
  const [deletions, setDeletions] = useState(0);
  const conversations = useLoaded(api.conversations, [id, known.title, known.working, known.link, isHidden, deletions]);
  const [unused, setUnused] = useStored<string>("sessionStorage", "unused-conversation", "");
  const cameByUsedLink = useWatched(window, "hashchange", () => location.hash === USED_LINK);
  const hasSidebar = !isNarrow && !IS_EMBEDDED;
  const chatTitle = id === undefined ? session.name : known.link === "loading" ? "…" : titleOf(known);
  const closePanel = (): void => setPanel(undefined);

  useEffect(() => {
    const subject = view === "chat" ? known.title : t(TITLES[view]);
    document.title = subject ? `${subject} · askback` : "askback";
  }, [known.title, view]);

  /** Sends to a new conversation and opens it. If sending fails, the next try uses the same one. */
  async function begin(send: (id: string) => Promise<unknown>): Promise<void> {
    const fresh = unused || (await api.create()).id;
    setUnused(fresh);
    await send(fresh).catch((error: unknown) => {
      if (error instanceof Refusal && error.status === 404) setUnused("");
      throw error;
    });
    setUnused("");
    location.assign(addressOf(fresh));
  }

  async function tryTool(tool: string, values: object): Promise<void> {
    const send = (to: string): Promise<unknown> => api.call(to, tool, values, prefer);
    const isFree = id !== undefined && known.link !== "gone" && !known.working && !askingCall(known.items);
    await (isFree ? send(id) : begin(send));
    closePanel();
  }

  function onDeleted(): void {
    if (doomed?.id === id) location.replace(NEW_CHAT);
    setUnused("");
    setDeletions(deletions + 1);
  }

  // Kept as it is while the model's text streams in.
  const sidebar = useMemo(
    () => (
      <Sidebar
        {...account}
        conversations={conversations}
        open={id}
        view={view}
        waiting={waiting}
        prefer={prefer}
        onPrefer={setPrefer}
        onDelete={setDoomed}
        onClose={isNarrow ? closePanel : undefined}
      />
    ),
    [account, conversations, id, view, waiting, prefer, isNarrow],
  );

  return (
    <div class="workspace">
      {hasSidebar && view === "chat" && (
        <nav aria-label={t("web-shortcuts")} class="skip">
          <button type="button" class="ask-button" onClick={focusComposer}>
            {t("web-skip-to-chat")}
          </button>
        </nav>
      )}
      {hasSidebar && sidebar}
      <main>
        <header class="bar">
          {isNarrow && !IS_EMBEDDED && (
            <IconButton icon="menu" label={t("web-menu")} onClick={() => setPanel("sidebar")} />
          )}
          <h1 dir="auto">{view === "chat" ? chatTitle : t(TITLES[view])}</h1>
          {session.model && <span class="model-name">{t("web-model", { name: session.model })}</span>}
          {!hasSidebar && waiting > 0 && (
            <a class="ask-button with-icon" href={INBOX} aria-label={t("web-inbox-count", { count: waiting })}>
              <Icon name="inbox" />
              <span class="count">{waiting}</span>
            </a>
          )}
          {IS_EMBEDDED && (
            <>
              <IconButton icon="plus" label={t("web-new-chat")} onClick={() => location.assign(NEW_CHAT)} />
              {session.has_waivable_tools && <AllowedTools />}
              <SavedKeys />
            </>
          )}
          <button type="button" class="ask-button with-icon" aria-haspopup="dialog" onClick={() => setPanel("tools")}>
            <Icon name="tools" />
            {t("web-tools")}
          </button>
        </header>
        {cameByUsedLink && (
          <p class="ask-note used-link" role="alert">
            {t("web-sign-in-used-link-signed-in", { user: session.user_name })}
          </p>
        )}
        {view === "inbox" && <Inbox session={session} count={waiting} onDecided={recount} />}
        {view === "insights" && <Insights session={session} />}
        {view === "audit" && <Audit />}
        {view === "chat" && <Chat session={session} id={id} known={known} prefer={prefer} begin={begin} />}
      </main>
      {isNarrow && panel === "sidebar" && (
        <Dialog label={t("web-menu")} place="left" onClose={closePanel}>
          {sidebar}
        </Dialog>
      )}
      {panel === "tools" && <ToolsPanel onTry={tryTool} onClose={closePanel} />}
      {doomed && <ConfirmDelete conversation={doomed} onDeleted={onDeleted} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}
