// Counts down to the moment when a question expires.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language/text";

/** From here on the count is in seconds, and stands out. */
const URGENT_SECONDS = 60;

export function TimeLeft({ until, clockOffset }: { until: string; clockOffset: number }): JSX.Element {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((Date.parse(until) - clockOffset - now) / 1000);
  return (
    <span role="timer" aria-live="off" class={seconds < URGENT_SECONDS ? "ask-time ask-urgent" : "ask-time"}>
      {worded(seconds)}
    </span>
  );
}

function worded(seconds: number): string {
  if (seconds <= 0) return t("web-time-up");
  if (seconds < URGENT_SECONDS) return t("web-time-seconds", { count: seconds });
  const minutes = Math.round(seconds / 60);
  return minutes < 120
    ? t("web-time-minutes", { count: minutes })
    : t("web-time-hours", { count: Math.round(minutes / 60) });
}
