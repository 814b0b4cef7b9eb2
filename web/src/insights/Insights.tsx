// The Insights page: its filters, and the report for them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useLoaded } from "../api/hooks";
import { Failure } from "../form/Failure";
import { Icon } from "../Icon";
import { NEW_CHAT } from "../shell/location";
import { Endings, Headlines, Timeline } from "./Calls";
import { Accuracy, AnswerTimes, Channels, Clients, TroubledFields } from "./Questions";

const ALL = "";
const PERIODS = { 1: "Today", 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", [ALL]: "All time" };
const FIRST_PERIOD = "30";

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
    <div class="insights" role="region" aria-label="Insights" tabIndex={0}>
      <div class="filters">
        <Filter label="Period" choices={Object.entries(PERIODS)} value={days} onChange={setDays} />
        <Filter label="Tool" choices={[[ALL, "All tools"], ...tools]} value={tool} onChange={setTool} />
        <button type="button" class="ask-button" onClick={() => setRefreshes(refreshes + 1)}>
          Refresh
        </button>
      </div>
      <Failure message={failure} />
      {!report && !failure && (
        <p class="quiet" role="status">
          Loading…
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
      <h2>{hasOthers ? "No calls match" : "No calls yet"}</h2>
      {hasOthers ? (
        <p class="quiet">Choose a longer period or another tool.</p>
      ) : (
        <>
          <p class="quiet">
            Once your tools are used, this page shows how often they ask, where users give up and which fields to
            improve. It keeps the names of fields, never their values.
          </p>
          <a class="ask-button ask-primary" href={NEW_CHAT}>
            Try a tool in the chat
          </a>
        </>
      )}
    </div>
  );
}
