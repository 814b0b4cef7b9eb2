// The page for someone who is not signed in.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { Logo } from "../Icon";
import { NEW_CHAT, USED_LINK } from "./location";

interface SignInProps {
  heading: string;
  /** Paragraphs that say how to get in. */
  children: ComponentChildren;
  onSignedIn: () => Promise<unknown>;
}

export function SignIn({ heading, children, onSignedIn }: SignInProps): JSX.Element {
  const [token, setToken] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const { busy, failure, run } = useAction();
  const isLinkUsed = location.hash === USED_LINK;
  useEffect(() => {
    document.title = "Sign in · askback";
    input.current?.focus();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      await api.signIn(token.trim());
      if (isLinkUsed) location.replace(NEW_CHAT);
      await onSignedIn();
    });
  }

  return (
    <main class="gate">
      <Logo />
      <h1>{heading}</h1>
      {children}
      {isLinkUsed && (
        <p class="ask-note" role="alert">
          That link has been used or has expired. Paste a token, or restart askback for a new link.
        </p>
      )}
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
        {failure && (
          <p id="token-problem" class="ask-problem" role="alert">
            {failure}
          </p>
        )}
        <button class="ask-button ask-primary" aria-disabled={busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
