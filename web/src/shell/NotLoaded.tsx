// What stands in for a page whose first request failed.
import type { JSX } from "preact";
import { Logo } from "../Icon";
import { t } from "../language/text";

export function NotLoaded(props: { heading: string; failure: string; onRetry: () => void }): JSX.Element {
  return (
    <main class="gate">
      <Logo />
      <h1>{props.heading}</h1>
      <p role="alert">{props.failure}</p>
      <button type="button" class="ask-button ask-primary" onClick={props.onRetry}>
        {t("web-retry")}
      </button>
    </main>
  );
}
