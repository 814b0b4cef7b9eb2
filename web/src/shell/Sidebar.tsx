// The list of conversations, the preferences and the account.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Preference, Session, Conversation } from "../api/schema";
import { Failure } from "../form/Failure";
import { Icon, IconButton, type IconName, Logo } from "../Icon";
import { t } from "../language/text";
import { AllowedTools } from "./AllowedTools";
import { signOut } from "./identity";
import { addressOf, AUDIT, INBOX, INSIGHTS, NEW_CHAT, type View } from "./location";
import { SavedKeys } from "./SavedKeys";

export type Theme = "system" | "light" | "dark";

/** What the sidebar needs from the top of the page. */
export interface Account {
  session: Session;
  theme: Theme;
  onTheme: (theme: Theme) => void;
  onSignedOut: () => void;
}

interface SidebarProps extends Account {
  conversations: { value?: Conversation[]; failure?: string };
  open: string | undefined;
  view: View;
  /** How many requests wait for the user's approval. */
  waiting: number;
  prefer: Preference;
  onPrefer: (prefer: Preference) => void;
  onDelete: (conversation: Conversation) => void;
  /** Set where the sidebar covers the chat. */
  onClose?: () => void;
}

export const titleOf = (conversation: { title: string }): string => conversation.title || t("web-new-chat");

export function Sidebar(props: SidebarProps): JSX.Element {
  const { conversations, onClose } = props;
  const { failure, run } = useAction();

  async function leave(): Promise<void> {
    await signOut();
    location.replace(NEW_CHAT);
    props.onSignedOut();
  }

  function startAfresh(): void {
    location.assign(NEW_CHAT);
    onClose?.();
  }

  const destination = (view: View, address: string, icon: IconName, label: string): JSX.Element => (
    <a
      class="destination with-icon"
      href={address}
      aria-current={props.view === view ? "page" : undefined}
      onClick={onClose}
    >
      <Icon name={icon} />
      {label} {view === "inbox" && props.waiting > 0 && <span class="count">{props.waiting}</span>}
    </a>
  );

  return (
    <aside class="sidebar" aria-label={t("web-sidebar")}>
      <div class="brand">
        <Logo />
        <span>askback</span>
        {onClose && <IconButton icon="close" label={t("web-close")} onClick={onClose} />}
      </div>
      <button type="button" class="ask-button with-icon" onClick={startAfresh}>
        <Icon name="plus" />
        {t("web-new-chat")}
      </button>
      <nav aria-label={t("web-conversations")}>
        {conversations.value?.length === 0 && <p class="quiet">{t("web-conversations-none")}</p>}
        {!conversations.value && conversations.failure && <p class="ask-problem">{conversations.failure}</p>}
        <ul>
          {conversations.value?.map((conversation) => (
            <li key={conversation.id}>
              <a
                href={addressOf(conversation.id)}
                dir="auto"
                aria-current={conversation.id === props.open ? "page" : undefined}
                onClick={onClose}
              >
                {titleOf(conversation)}
              </a>
              <IconButton
                icon="trash"
                label={t("web-delete-named", { title: titleOf(conversation) })}
                onClick={() => props.onDelete(conversation)}
              />
            </li>
          ))}
        </ul>
      </nav>
      {props.session.has_inbox && destination("inbox", INBOX, "inbox", t("web-inbox"))}
      {props.session.owner && destination("insights", INSIGHTS, "chart", t("web-insights"))}
      {props.session.owner && destination("audit", AUDIT, "list", t("web-audit"))}
      <div class="preferences">
        <Switch
          label={t("web-prefer")}
          value={props.prefer}
          onChange={props.onPrefer}
          choices={{ form: t("web-prefer-forms"), chat: t("web-prefer-words") }}
        />
        <Switch
          label={t("web-theme")}
          value={props.theme}
          onChange={props.onTheme}
          choices={{ system: t("web-theme-auto"), light: t("web-theme-light"), dark: t("web-theme-dark") }}
        />
        <div class="account">
          <span title={props.session.user}>{props.session.user_name}</span>
          {props.session.has_waivable_tools && <AllowedTools />}
          <SavedKeys />
          <IconButton icon="leave" label={t("web-sign-out")} onClick={() => run(leave)} />
        </div>
        <Failure message={failure} />
      </div>
    </aside>
  );
}

interface SwitchProps<T extends string> {
  label: string;
  choices: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

function Switch<T extends string>({ label, choices, value, onChange }: SwitchProps<T>): JSX.Element {
  const id = useId();
  return (
    <div class="switch" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div>
        {(Object.keys(choices) as T[]).map((choice) => (
          <label key={choice}>
            <input type="radio" name={id} checked={choice === value} onChange={() => onChange(choice)} />
            {choices[choice]}
          </label>
        ))}
      </div>
    </div>
  );
}
