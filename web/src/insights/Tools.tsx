// What an owner can do about each tool: how its calls end, its threshold, and whether the toolset loads.
import type { JSX } from "preact";
import type { Estimate, Lack, Report, ThresholdAdvice, ToolsetState, Verdict } from "../api/schema";
import { formatNumber } from "../language/formats";
import { t, tWithElements } from "../language/text";
import { FaultText, timeOf } from "../tools/toolset";
import { ENDINGS } from "./Calls";
import { figure, NO_DATA, NO_TOOL, percent, toolName } from "./figures";
import { addressOf, type Filters } from "./filters";
import { Card, headsOf, partsOf, Stack } from "./parts";
import { SortedTable } from "./SortedTable";

export function ByTool({ report, filters }: { report: Report; filters: Filters }): JSX.Element {
  const rows = Object.entries(report.by_tool).map(([tool, calls]) => {
    const parts = partsOf(ENDINGS, calls);
    const counts = [calls.calls, ...parts.map(({ amount }) => amount)];
    const { completion_rate: completion, questions_per_finished_call: questions, most_left_at: field } = calls;
    return {
      name: <a href={addressOf({ ...filters, tool })}>{tool === NO_TOOL ? toolName(tool) : <code>{tool}</code>}</a>,
      bar: <Stack parts={parts} />,
      cells: [...counts.map(figure), percent(completion), figure(questions), field ?? NO_DATA],
      sortKeys: [tool, ...counts, completion, questions, field],
    };
  });
  return (
    <Card title={t("web-insights-tools")} note={t("web-insights-tools-note")}>
      <SortedTable
        label={t("web-insights-tools-table")}
        columns={[
          t("web-insights-tool"),
          t("web-insights-calls"),
          ...headsOf(ENDINGS),
          t("web-insights-completion"),
          t("web-insights-questions"),
          t("web-insights-most-left-at"),
        ]}
        rows={rows}
        firstSortedBy={1}
      />
    </Card>
  );
}

/** The line of a toolset, whose decimal point is the same in every language. */
const settingOf = (threshold: number): JSX.Element => <code>{`threshold: ${threshold.toFixed(2)}`}</code>;

function lackInWords(lack: Lack): JSX.Element {
  if (lack.lack === "blind_bands")
    return <>{tWithElements("web-insights-lacks-seen", { setting: settingOf(lack.threshold) })} </>;
  const id = lack.lack === "calls" ? "web-insights-lacks-calls" : "web-insights-lacks-checked";
  return <>{t(id, { needed: lack.needed, counted: lack.counted })} </>;
}

function effectOf(recommended: Estimate, current: Estimate): string {
  return t("web-insights-threshold-effect", {
    wrong: Math.round(recommended.wrong_values),
    wrongNow: Math.round(current.wrong_values),
    needless: Math.round(recommended.needless_questions),
    needlessNow: Math.round(current.needless_questions),
  });
}

function VerdictInWords({ verdict }: { verdict: Verdict }): JSX.Element {
  switch (verdict.action) {
    case "keep":
      return <p>{t("web-insights-threshold-keep")}</p>;
    case "wait":
      return (
        <p class="quiet">
          {t("web-insights-threshold-wait")} {verdict.lacking.map(lackInWords)}
        </p>
      );
    case "change":
      return (
        <p class="ask-note">
          {tWithElements("web-insights-threshold-change", { setting: settingOf(verdict.recommended.threshold) })}{" "}
          {verdict.current && effectOf(verdict.recommended, verdict.current)}
        </p>
      );
  }
}

export function Thresholds({ advice }: { advice: ThresholdAdvice[] }): JSX.Element {
  return (
    <Card title={t("web-insights-thresholds")} note={t("web-insights-thresholds-note")}>
      {advice.length === 0 ? (
        <p class="nothing">{t("web-insights-thresholds-none")}</p>
      ) : (
        <ul class="advice">
          {advice.map(({ tool, current, verdict }) => (
            <li key={tool}>
              <p>
                <code>{tool}</code>{" "}
                <span class="quiet">
                  {t("web-insights-threshold-now", { threshold: formatNumber(current, { minimumFractionDigits: 2 }) })}
                </span>
              </p>
              <VerdictInWords verdict={verdict} />
            </li>
          ))}
        </ul>
      )}
      <p class="quiet">{tWithElements("web-insights-tune", { command: <code>askback tune</code> })}</p>
    </Card>
  );
}

export function Toolset({ state: { tools, loaded_at, last_fault } }: { state: ToolsetState }): JSX.Element {
  return (
    <Card title={t("web-toolset")} note={t("web-toolset-loaded", { count: tools, time: timeOf(loaded_at) })}>
      {last_fault?.is_mended && (
        <details>
          <summary>{t("web-toolset-mended", { time: timeOf(last_fault.at) })}</summary>
          <FaultText fault={last_fault} />
        </details>
      )}
    </Card>
  );
}
