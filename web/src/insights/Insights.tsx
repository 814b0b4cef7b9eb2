// The Insights page: its filters, and the report for them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useFresh } from "../api/fresh";
import { useLoaded } from "../api/hooks";
import type { Session } from "../api/schema";
import { Failure } from "../form/Failure";
import { Icon } from "../Icon";
import { t, tWithElements } from "../language/text";
import { NEW_CHAT } from "../shell/location";
import { BrokenSave, useToolsetState } from "../tools/toolset";
import { Endings, Headlines, Timeline } from "./Calls";
import { toolName } from "./figures";
import { addressOf, useFilters } from "./filters";
import { Accuracy, AnswerTimes, Channels, Clients, TroubledFields } from "./Questions";
import { ByTool, Thresholds, Toolset } from "./Tools";

const ALL = "";

/** An address may name a period that is not among the usual ones. */
function periods(chosen: string): FilterProps["choices"] {
  const counts = [...new Set([7, 30, 90, Number(chosen)])]
    .filter((count) => count > 1)
    .sort((one, other) => one - other);
  const lastDays = counts.map((count): [string, string] => [String(count), t("web-insights-last-days", { count })]);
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

export function Insights({ session }: { session: Session }): JSX.Element {
  const { days, tool } = useFilters();
  const [refreshes, setRefreshes] = useState(0);
  const toolset = useToolsetState();
  const { value: report, failure } = useFresh(() => api.insights({ days, tool }), [days, tool, refreshes]);
  const advice = useFresh(() => api.thresholds({ days, tool }), [days, tool, refreshes], toolset?.loaded_at);
  // A filtered report names only its own tools.
  const tools = Object.keys(useLoaded(() => api.insights({}), [refreshes]).value?.tools ?? {});
  const names = tool === ALL || tools.includes(tool) ? tools : [...tools, tool];

  return (
    <div class="insights" role="region" aria-label={t("web-insights")} tabIndex={0}>
      <div class="filters">
        <Filter
          label={t("web-insights-period")}
          choices={periods(days)}
          value={days}
          onChange={(days) => location.assign(addressOf({ days, tool }))}
        />
        <Filter
          label={t("web-insights-tool")}
          choices={[
            [ALL, t("web-insights-all-tools")],
            ...names.map((name): [string, string] => [name, toolName(name)]),
          ]}
          value={tool}
          onChange={(tool) => location.assign(addressOf({ days, tool }))}
        />
        <button type="button" class="ask-button" onClick={() => setRefreshes(refreshes + 1)}>
          {t("web-insights-refresh")}
        </button>
      </div>
      <Failure message={failure} />
      <BrokenSave fault={toolset?.last_fault} />
      {!session.records_insights && <RecordingIsOff />}
      {!report && !failure && (
        <p class="quiet" role="status">
          {t("web-loading")}
        </p>
      )}
      {report?.calls === 0 && (session.records_insights || tools.length > 0) && (
        <NoCalls hasOthers={tools.length > 0} />
      )}
      {report && report.calls > 0 && (
        <>
          <Headlines report={report} />
          <ByTool report={report} filters={{ days, tool }} />
          <TroubledFields report={report} />
          <Failure message={advice.failure} />
          {advice.value && <Thresholds advice={advice.value} />}
          <Timeline report={report} />
          <Endings report={report} />
          <Accuracy report={report} />
          <AnswerTimes report={report} />
          <Channels report={report} />
          <Clients report={report} />
        </>
      )}
      {toolset && <Toolset state={toolset} />}
    </div>
  );
}

function RecordingIsOff(): JSX.Element {
  return (
    <div class="card" role="status">
      <h2>{t("web-insights-off")}</h2>
      <p>{tWithElements("web-insights-off-help", { flag: <code>--keep-insights 0</code> })}</p>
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
