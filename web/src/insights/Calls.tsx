// The figures about whole calls: the headlines, calls over time and how they ended.
import type { JSX } from "preact";
import type { ApproachFigures, Report } from "../api/schema";
import { t } from "../language/text";
import { APPROACHES, type Column, columnsOf, duration, figure, percent, rateOf, sum } from "./figures";
import { Card, headsOf, Keyed, partsOf, type Series, Stack, Table } from "./parts";

export const ENDINGS: Series<ApproachFigures>[] = [
  { label: "web-insights-completed", tone: "good", of: (calls) => calls.completed },
  { label: "web-insights-errors", tone: "bad", of: (calls) => calls.failed + calls.unknown },
  { label: "web-insights-refused", tone: "plain", of: (calls) => calls.declined + calls.cancelled },
  { label: "web-insights-abandoned", tone: "warn", of: (calls) => calls.abandoned },
  { label: "web-insights-open", tone: "faint", of: (calls) => calls.open },
];

export function Headlines({ report }: { report: Report }): JSX.Element {
  const total = (of: (calls: ApproachFigures) => number): number => sum(Object.values(report.approaches).map(of));
  const [completed = 0, errors = 0, refused = 0, abandoned = 0, open = 0] = ENDINGS.map(({ of }) => total(of));
  const ended = completed + errors + refused + abandoned;
  const ofEnded = (count: number): string[] => [
    percent(rateOf(count, ended)),
    t("web-insights-of-ended", { part: count, count: ended }),
  ];
  const { answers, mean_seconds } = report.time_to_answer;
  const headlines = [
    [t("web-insights-calls"), figure(report.calls), t("web-insights-still-open", { count: open })],
    [t("web-insights-completed"), ...ofEnded(completed)],
    [t("web-insights-abandoned"), ...ofEnded(abandoned)],
    [t("web-insights-errors"), ...ofEnded(errors)],
    [t("web-insights-questions"), figure(report.questions_per_finished_call), t("web-insights-per-call")],
    [t("web-insights-time"), duration(mean_seconds), t("web-insights-time-mean", { count: answers })],
  ];
  return (
    <dl class="headlines">
      {headlines.map(([name, value, basis]) => (
        <div key={name} class="card">
          <dt>{name}</dt>
          <dd class="large">{value}</dd>
          <dd class="quiet">{basis}</dd>
        </div>
      ))}
    </dl>
  );
}

const datesOf = ({ from, to }: Column): string => (from === to ? from : `${from} – ${to}`);

export function Timeline({ report }: { report: Report }): JSX.Element {
  const { columns, daysEach } = columnsOf(report);
  const most = Math.max(...columns.map(({ calls }) => sum(calls)));
  const period = t("web-insights-per-days", { count: daysEach });
  const busy = columns.filter(({ calls }) => sum(calls) > 0).reverse();
  return (
    <Card title={t("web-insights-approaches")} note={t("web-insights-approaches-note")}>
      <ul class="legend">
        {APPROACHES.map(({ key, label, tone }) => (
          <li key={key}>
            <Keyed tone={tone}>{t(label)}</Keyed>
            <strong>{percent(report.approaches[key]?.share ?? null)}</strong>
          </li>
        ))}
      </ul>
      <div role="img" aria-label={t("web-insights-chart", { period, count: most })}>
        <p class="axis">{t("web-insights-peak", { count: most, period })}</p>
        <div class="timeline">
          {columns.map((column) => (
            <div
              key={column.from}
              title={t("web-insights-column", { dates: datesOf(column), count: sum(column.calls) })}
            >
              <Stack whole={most} parts={APPROACHES.map(({ tone }, at) => ({ tone, amount: column.calls[at] ?? 0 }))} />
            </div>
          ))}
        </div>
        <p class="axis">
          <span>{columns[0]?.from}</span>
          <span>{columns.at(-1)?.to}</span>
        </p>
      </div>
      <details>
        <summary>{t("web-insights-as-table")}</summary>
        <Table
          label={t("web-insights-by-date")}
          columns={[t("web-insights-date"), ...APPROACHES.map(({ label }) => t(label))]}
          rows={busy.map((column) => ({ name: datesOf(column), cells: column.calls.map(figure) }))}
        />
      </details>
    </Card>
  );
}

export function Endings({ report }: { report: Report }): JSX.Element {
  const rows = APPROACHES.flatMap(({ key, label }) => {
    const calls = report.approaches[key];
    if (!calls) return [];
    const parts = partsOf(ENDINGS, calls);
    const counts = [calls.calls, ...parts.map(({ amount }) => amount)].map(figure);
    const cells = [percent(calls.completion_rate), percent(calls.error_rate), ...counts];
    return { name: t(label), bar: <Stack parts={parts} />, cells };
  });
  const note = t("web-insights-endings-note");
  return (
    <Card title={t("web-insights-endings")} note={note}>
      <Table
        label={t("web-insights-endings-table")}
        columns={[
          t("web-insights-approach"),
          t("web-insights-completion"),
          t("web-insights-error-rate"),
          t("web-insights-calls"),
          ...headsOf(ENDINGS),
        ]}
        rows={rows}
      />
    </Card>
  );
}
