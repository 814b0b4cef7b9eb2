// The user's own calls that need approval, from whichever channel they were made.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, type CallReply } from "../api/client";
import { useLoaded, useTicks } from "../api/hooks";
import { Ending, isEnding } from "../form/Ending";
import { Failure } from "../form/Failure";
import { t } from "../language/text";
import { POLL_MS } from "./count";
import { PendingCall } from "./PendingCall";

export function OwnCalls(): JSX.Element | null {
  const { value: calls = [], failure } = useLoaded(api.ownCalls, []);
  if (calls.length === 0) return <Failure message={failure} />;
  return (
    <section aria-label={t("web-inbox-own")}>
      <h2>{t("web-inbox-own")}</h2>
      {calls.map((call) => (
        <OwnCall key={call.call_id} id={call.call_id} first={call} />
      ))}
    </section>
  );
}

/** `first` is where it stood when it was listed. With none, it is loaded and followed. */
export function OwnCall({ id, first }: { id: string; first?: CallReply }): JSX.Element {
  const [withdrawn, setWithdrawn] = useState<CallReply>();
  const ticks = useTicks(POLL_MS);
  const { value: loaded, failure } = useLoaded(async () => first ?? api.ownCall(id), [id, first ?? ticks]);
  const call = withdrawn ?? loaded;
  if (!call) return <Failure message={failure} />;
  if (isEnding(call.status)) return <Ending status={call.status} message={call.message} />;
  return (
    <PendingCall
      message={call.message}
      until={call.expires_at ?? ""}
      questionId={call.status === "page" ? call.question_id : undefined}
      onWithdraw={() => api.withdraw(id).then(setWithdrawn)}
    />
  );
}
