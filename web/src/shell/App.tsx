// Chooses between the sign-in page and the chat, and applies the theme.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { api, explain, Refusal, sessionEvents } from "../api/client";
import type { Session } from "../api/schema";
import { t } from "../language/text";
import { keepOnlyUnsentOf, useStored } from "../storage";
import { tellOtherTabs, watchIdentity } from "./identity";
import { NotLoaded } from "./NotLoaded";
import type { Theme } from "./Sidebar";
import { SignIn } from "./SignIn";
import { Workspace } from "./Workspace";

export function App(): JSX.Element | null {
  const [session, setSession] = useState<Session | "signed-out">();
  const [failure, setFailure] = useState("");
  const [theme, setTheme] = useStored<Theme>("localStorage", "theme", "system");
  const leave = (): void => setSession("signed-out");

  function enter(next: Session): void {
    keepOnlyUnsentOf(next.user);
    setSession(next);
  }

  function load(): void {
    api.session().then(enter, (error: unknown) => {
      if (!(error instanceof Refusal && error.status === 401)) setFailure(explain(error));
    });
  }

  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  useEffect(() => {
    sessionEvents.addEventListener("signed-out", leave);
    load();
    return () => sessionEvents.removeEventListener("signed-out", leave);
  }, []);
  const user = typeof session === "object" ? session.user : undefined;
  useEffect(() => {
    if (user === undefined) return undefined;
    tellOtherTabs();
    return watchIdentity(load);
  }, [user]);

  if (session === "signed-out")
    return (
      <SignIn heading={t("web-sign-in-heading")} onSignedIn={() => api.session().then(enter)}>
        <p>{t("web-sign-in-help")}</p>
      </SignIn>
    );
  if (session) return <Workspace key={user} session={session} theme={theme} onTheme={setTheme} onSignedOut={leave} />;
  return failure ? <NotLoaded heading={t("web-chat-not-loaded")} failure={failure} onRetry={load} /> : null;
}
