// What an empty chat shows.
import type { JSX } from "preact";
import type { Session } from "../api/schema";
import { Logo } from "../Icon";
import { t, tWithElements } from "../language/text";

export function Welcome({ session, onPick }: { session: Session; onPick: (text: string) => void }): JSX.Element {
  return (
    <div class="welcome">
      <Logo />
      <h2>{t("web-welcome")}</h2>
      <p>{session.description || t("web-welcome-help")}</p>
      {session.examples.length > 0 && (
        <ul class="examples" aria-label={t("web-welcome-examples")}>
          {session.examples.map((example) => (
            <li key={example}>
              <button type="button" onClick={() => onPick(example)}>
                {example}
              </button>
            </li>
          ))}
        </ul>
      )}
      {session.model == null && (
        <p class="quiet">
          {tWithElements("web-welcome-no-model", { setting: <code>ASKBACK_MODEL=provider/name</code> })}
        </p>
      )}
    </div>
  );
}
