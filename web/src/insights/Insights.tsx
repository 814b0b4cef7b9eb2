// The Insights page: its filters, and the report for them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useLoaded } from "../api/hooks";
import { Failure } from "../form/Failure";
import { Icon } from "../Icon";
import { t } from "../language/text";
import { NEW_CHAT } from "../shell/location";
import { Endings, Headlines, Timeline } from "./Calls";
import { Accuracy, AnswerTimes, Channels, Clients, TroubledFields } from "./Questions";

const ALL = "";
const FIRST_PERIOD = "30";

function periods(): FilterProps["choices"] {
  const lastDays = [7, 30, 90].map((count): [string, string] => [
    String(count),
    t("web-insights-last-days", { count }),
  ]);
  return [["1", t("web-insights-today")], ...lastDays, [ALL, t("web-insights-all-time")]];
}

interface FilterProps {
  label: string;
  choices: [value: string, label: string][];
  value: string;
  onChange: (value: string) => void;
}

function Filter({ label, choices, value, onChange }: FilterProps): JSX.Element {
  return (
    <select
      class="ask-input"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {choices.map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Insights(): JSX.Element {
  const [days, setDays] = useState(FIRST_PERIOD);
  const [tool, setTool] = useState(ALL);
  const [refreshes, setRefreshes] = useState(0);
  const { value, failure } = useLoaded(() => api.insights({ days, tool }), [days, tool, refreshes]);
  // A filtered report names only its own tools.
  const everything = useLoaded(() => api.insights({}), [refreshes]).value;
  const tools = Object.keys(everything?.tools ?? {}).map((name): [string, string] => [name, name]);
  // The last figures are for other filters, so they must not stand in for those that failed to load.
  const report = failure ? undefined : value;

  return (
    <div class="insights" role="region" aria-label={t("web-insights")} tabIndex={0}>
      <div class="filters">
        <Filter label={t("web-insights-period")} choices={periods()} value={days} onChange={setDays} />
        <Filter
          label={t("web-insights-tool")}
          choices={[[ALL, t("web-insights-all-tools")], ...tools]}
          value={tool}
          onChange={setTool}
        />
        <button type="button" class="ask-button" onClick={() => setRefreshes(refreshes + 1)}>
          {t("web-insights-refresh")}
        </button>
      </div>
      <Failure message={failure} />
      {!report && !failure && (
        <p class="quiet" role="status">
          {t("web-loading")}
        </p>
      )}
      {report?.calls === 0 && <NoCalls hasOthers={tools.length > 0} />}
      {report && report.calls > 0 && (
        <>
          <Headlines report={report} />
          <Timeline report={report} />
          <Endings report={report} />
          <Accuracy report={report} />
          <AnswerTimes report={report} />
          <TroubledFields report={report} />
          <Channels report={report} />
          <Clients report={report} />
        </>
      )}
    </div>
  );
}

function NoCalls({ hasOthers }: { hasOthers: boolean }): JSX.Element {
  return (
    <div class="card no-calls" role="status">
      <Icon name="chart" />
      <h2>{hasOthers ? t("web-insights-no-match") : t("web-insights-no-calls")}</h2>
      {hasOthers ? (
        <p class="quiet">{t("web-insights-no-match-help")}</p>
      ) : (
        <>
          <p class="quiet">{t("web-insights-no-calls-help")}</p>
          <a class="ask-button ask-primary" href={NEW_CHAT}>
            {t("web-insights-try-tool")}
          </a>
        </>
      )}
    </div>
  );
}
