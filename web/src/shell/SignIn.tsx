// The page for someone who is not signed in.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, Refusal } from "../api/client";
import { useAction } from "../api/hooks";
import type { SignInWays } from "../api/schema";
import { Failure } from "../form/Failure";
import { Logo } from "../Icon";
import { type LabelId, t } from "../language/text";
import { tellOtherTabs } from "./identity";
import { EMBED_QUERY, IS_FRAMED, NEW_CHAT, USED_LINK } from "./location";

/** What the server's `?sign-in=` says of a visit to the provider. */
const SETBACKS = new Map<string, LabelId>([
  ["expired", "web-sign-in-expired"],
  ["refused", "web-sign-in-refused"],
  ["unreachable", "web-sign-in-unreachable"],
]);

interface SignInProps {
  heading: string;
  /** Why this page is shown. */
  reason?: string;
  /** Paragraphs that say how to get in where there is no provider. */
  children: ComponentChildren;
  onSignedIn: () => Promise<unknown>;
}

export function SignIn({ heading, reason, children, onSignedIn }: SignInProps): JSX.Element | null {
  const [ways, setWays] = useState<SignInWays>();
  const [setback] = useState(() => SETBACKS.get(new URLSearchParams(location.search).get("sign-in") ?? ""));
  useEffect(() => {
    document.title = `${t("web-sign-in")} · askback`;
    if (setback) history.replaceState(null, "", location.pathname + EMBED_QUERY + location.hash);
    void lookUpWays();
  }, []);
  const lookUpWays = (): Promise<void> =>
    api.signInWays().then(setWays, () => setWays({ provider_url: null, signed_in_as: null }));
  // This page stays if the new user has no such question either.
  const afterToken = (): Promise<void> => onSignedIn().then(lookUpWays);

  if (!ways) return null;
  const note = location.hash === USED_LINK ? "web-sign-in-used-link" : setback;
  return (
    <main class="gate">
      <Logo />
      <h1>{heading}</h1>
      {reason && <p>{reason}</p>}
      {ways.signed_in_as && <p>{t("web-page-signed-in-as", { user: ways.signed_in_as })}</p>}
      {!ways.provider_url && children}
      {note && (
        <p class="ask-note" role="alert">
          {t(note)}
        </p>
      )}
      {ways.provider_url ? (
        <>
          <ProviderLink url={ways.provider_url} isSwitch={ways.signed_in_as != null} onSignedIn={onSignedIn} />
          <details>
            <summary>{t("web-sign-in-use-token")}</summary>
            <TokenForm isOnlyWay={false} onSignedIn={afterToken} />
          </details>
        </>
      ) : (
        <TokenForm isOnlyWay onSignedIn={afterToken} />
      )}
    </main>
  );
}

type WayProps = Pick<SignInProps, "onSignedIn">;

/** With `isSwitch`, someone is signed in, and may want to be someone else. */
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
  const target = IS_FRAMED ? "_blank" : undefined;
  const asWhoeverItKnows = `${url}?${new URLSearchParams({ next }).toString()}`;
  // The provider stays signed in after a sign-out here, and would otherwise let the same person in unasked.
  const asAnother = `${asWhoeverItKnows}&again=true`;
  return (
    <>
      <a ref={link} class="ask-button ask-primary" href={isSwitch ? asAnother : asWhoeverItKnows} target={target}>
        {isSwitch ? t("web-sign-in-other-account") : t("web-sign-in-company")}
      </a>
      {!isSwitch && (
        <a class="other-account" href={asAnother} target={target}>
          {t("web-sign-in-other-account")}
        </a>
      )}
    </>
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
      await api.signIn(token.trim()).catch((error: unknown) => {
        throw error instanceof Refusal && error.status === 401 ? new Error(t("web-sign-in-unknown-token")) : error;
      });
      if (location.hash === USED_LINK) location.replace(NEW_CHAT);
      tellOtherTabs();
      await onSignedIn();
    });
  }

  return (
    <form onSubmit={submit}>
      <label class="ask-label" for="token">
        {t("web-sign-in-token")}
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
        {t("web-sign-in")}
      </button>
    </form>
  );
}
