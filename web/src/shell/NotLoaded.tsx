// What stands in for a page whose first request failed.
import type { JSX } from "preact";
import { Logo } from "../Icon";

export function NotLoaded(props: { what: string; failure: string; onRetry: () => void }): JSX.Element {
  return (
    <main class="gate">
      <Logo />
      <h1>The {props.what} could not load</h1>
      <p role="alert">{props.failure}</p>
      <button type="button" class="ask-button ask-primary" onClick={props.onRetry}>
        Retry
      </button>
    </main>
  );
}
