// The page for someone who is not signed in.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { SignInWays } from "../api/schema";
import { Failure } from "../form/Failure";
import { Logo } from "../Icon";
import { IS_FRAMED, NEW_CHAT, USED_LINK } from "./location";

/** What the server's `?sign-in=` says of a visit to the provider. */
const SETBACKS = new Map([
  ["expired", "That sign-in took too long, or began in another browser. Try again."],
  ["refused", "You were not signed in. If you did not cancel, askback's log tells its operator why."],
  ["unreachable", "Your company's sign-in service can't be reached. Try again in a moment."],
]);

interface SignInProps {
  heading: string;
  /** Why this page is shown. */
  reason?: string;
  /** Someone is signed in, and may want to be someone else. */
  isSwitch?: boolean;
  /** Paragraphs that say how to get in where there is no provider. */
  children: ComponentChildren;
  onSignedIn: () => Promise<unknown>;
}

export function SignIn({ heading, reason, isSwitch = false, children, onSignedIn }: SignInProps): JSX.Element | null {
  const [ways, setWays] = useState<SignInWays>();
  const [setback] = useState(() => SETBACKS.get(new URLSearchParams(location.search).get("sign-in") ?? ""));
  useEffect(() => {
    document.title = "Sign in · askback";
    if (setback) history.replaceState(null, "", location.pathname + location.hash);
    api.signInWays().then(setWays, () => setWays({ provider_url: null }));
  }, []);

  if (!ways) return null;
  const note =
    location.hash === USED_LINK ? "That link has been used or has expired. Get a new one, or sign in here." : setback;
  return (
    <main class="gate">
      <Logo />
      <h1>{heading}</h1>
      {reason && <p>{reason}</p>}
      {!ways.provider_url && children}
      {note && (
        <p class="ask-note" role="alert">
          {note}
        </p>
      )}
      {ways.provider_url ? (
        <>
          <ProviderLink url={ways.provider_url} isSwitch={isSwitch} onSignedIn={onSignedIn} />
          <details>
            <summary>Use a token instead</summary>
            <TokenForm isOnlyWay={false} onSignedIn={onSignedIn} />
          </details>
        </>
      ) : (
        <TokenForm isOnlyWay onSignedIn={onSignedIn} />
      )}
    </main>
  );
}

type WayProps = Pick<SignInProps, "onSignedIn">;

function ProviderLink({ url, isSwitch, onSignedIn }: WayProps & { url: string; isSwitch: boolean }): JSX.Element {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    // Providers refuse to be framed, so the user signs in in a new tab, and then comes back to this one.
    const look = (): void => void (document.hidden || onSignedIn().catch(() => undefined));
    if (IS_FRAMED) document.addEventListener("visibilitychange", look);
    else link.current?.focus();
    return () => document.removeEventListener("visibilitychange", look);
  }, []);
  const next = location.pathname + (location.hash === USED_LINK ? "" : location.hash);
  const query = new URLSearchParams({ next, ...(isSwitch && { again: "true" }) });
  return (
    <a
      ref={link}
      class="ask-button ask-primary"
      href={`${url}?${query.toString()}`}
      target={IS_FRAMED ? "_blank" : undefined}
    >
      {isSwitch ? "Sign in with another account" : "Sign in with your company account"}
    </a>
  );
}

function TokenForm({ isOnlyWay, onSignedIn }: WayProps & { isOnlyWay: boolean }): JSX.Element {
  const [token, setToken] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const { busy, failure, run } = useAction();
  useEffect(() => {
    if (isOnlyWay) input.current?.focus();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      await api.signIn(token.trim());
      if (location.hash === USED_LINK) location.replace(NEW_CHAT);
      await onSignedIn();
    });
  }

  return (
    <form onSubmit={submit}>
      <label class="ask-label" for="token">
        Token
      </label>
      <input
        ref={input}
        id="token"
        class="ask-input"
        type="password"
        autocomplete="current-password"
        required
        aria-invalid={failure !== ""}
        aria-describedby="token-problem"
        value={token}
        onInput={({ currentTarget }) => setToken(currentTarget.value)}
      />
      <Failure id="token-problem" message={failure} />
      <button class={isOnlyWay ? "ask-button ask-primary" : "ask-button"} aria-disabled={busy}>
        Sign in
      </button>
    </form>
  );
}
