// The list of conversations, the preferences and the account.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { Preference, Session, Conversation } from "../api/schema";
import { Failure } from "../form/Failure";
import { Icon, IconButton, Logo } from "../Icon";
import { forgetUnsent } from "../storage";
import { addressOf, INSIGHTS, NEW_CHAT } from "./location";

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
  showsInsights: boolean;
  prefer: Preference;
  onPrefer: (prefer: Preference) => void;
  onDelete: (conversation: Conversation) => void;
  /** Set where the sidebar covers the chat. */
  onClose?: () => void;
}

export const titleOf = (conversation: { title: string }): string => conversation.title || "New chat";

export function Sidebar(props: SidebarProps): JSX.Element {
  const { conversations, onClose } = props;
  const { failure, run } = useAction();

  async function signOut(): Promise<void> {
    await api.signOut();
    forgetUnsent();
    location.replace(NEW_CHAT);
    props.onSignedOut();
  }

  function startAfresh(): void {
    location.assign(NEW_CHAT);
    onClose?.();
  }

  return (
    <aside class="sidebar" aria-label="Sidebar">
      <div class="brand">
        <Logo />
        <span>askback</span>
        {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
      </div>
      <button type="button" class="ask-button with-icon" onClick={startAfresh}>
        <Icon name="plus" />
        New chat
      </button>
      <nav aria-label="Conversations">
        {conversations.value?.length === 0 && <p class="quiet">No conversations yet.</p>}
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
                label={`Delete “${titleOf(conversation)}”`}
                onClick={() => props.onDelete(conversation)}
              />
            </li>
          ))}
        </ul>
      </nav>
      {props.session.owner && (
        <a
          class="destination with-icon"
          href={INSIGHTS}
          aria-current={props.showsInsights ? "page" : undefined}
          onClick={onClose}
        >
          <Icon name="chart" />
          Insights
        </a>
      )}
      <div class="preferences">
        <Switch
          label="Ask me with"
          value={props.prefer}
          onChange={props.onPrefer}
          choices={{ form: "Forms", chat: "Words" }}
        />
        <Switch
          label="Theme"
          value={props.theme}
          onChange={props.onTheme}
          choices={{ system: "Auto", light: "Light", dark: "Dark" }}
        />
        <div class="account">
          <span title={props.session.user}>{props.session.user_name}</span>
          <IconButton icon="leave" label="Sign out" onClick={() => run(signOut)} />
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
