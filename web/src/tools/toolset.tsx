// The state of the toolset, which changes whenever its owner saves it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useLoaded } from "../api/hooks";
import type { ToolsetFault, ToolsetState } from "../api/schema";
import { formatDate } from "../language/formats";
import { t } from "../language/text";

const POLL_MS = 2000;

export const timeOf = (moment: string): string =>
  formatDate(new Date(moment), { dateStyle: "medium", timeStyle: "medium" });

/** The latest state. It is read again every few seconds while the tab is in view. */
export function useToolsetState(): ToolsetState | undefined {
  const [polls, setPolls] = useState(0);
  const loaded = useLoaded(api.toolset, [polls]);
  // The wait starts when a request has ended, so a slow server is never asked twice at once.
  useEffect(() => {
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      setPolls((count) => count + 1);
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [loaded]);
  return loaded.value;
}

/** Says that the last save did not load, and why. Draws nothing once a later one has. */
export function BrokenSave({ fault }: { fault: ToolsetFault | null | undefined }): JSX.Element | null {
  if (!fault || fault.is_mended) return null;
  return (
    <div class="broken-save" role="alert">
      <p>{t("web-toolset-broken", { time: timeOf(fault.at) })}</p>
      <FaultText fault={fault} />
    </div>
  );
}

export function FaultText({ fault }: { fault: ToolsetFault }): JSX.Element {
  return (
    <pre class="fault-text" role="group" aria-label={t("web-toolset-fault")} tabIndex={0}>
      {fault.message}
    </pre>
  );
}
