// The figures about whole calls: the headlines, calls over time and how they ended.
import type { JSX } from "preact";
import type { ApproachFigures, Report } from "../api/schema";
import { APPROACHES, type Column, columnsOf, counted, duration, figure, percent, rateOf, sum } from "./figures";
import { Card, headsOf, Keyed, partsOf, type Series, Stack, Table } from "./parts";

const ENDINGS: Series<ApproachFigures>[] = [
  { label: "Completed", tone: "good", of: (calls) => calls.completed },
  { label: "Errors", tone: "bad", of: (calls) => calls.failed + calls.unknown },
  { label: "Refused", tone: "plain", of: (calls) => calls.declined + calls.cancelled },
  { label: "Abandoned", tone: "warn", of: (calls) => calls.abandoned },
  { label: "Open", tone: "faint", of: (calls) => calls.open },
];

export function Headlines({ report }: { report: Report }): JSX.Element {
  const total = (of: (calls: ApproachFigures) => number): number => sum(Object.values(report.approaches).map(of));
  const [completed = 0, errors = 0, refused = 0, abandoned = 0, open = 0] = ENDINGS.map(({ of }) => total(of));
  const ended = completed + errors + refused + abandoned;
  const ofEnded = (count: number): string[] => [
    percent(rateOf(count, ended)),
    `${figure(count)} of ${counted(ended, "ended call")}`,
  ];
  const { answers, mean_seconds } = report.time_to_answer;
  const headlines = [
    ["Calls", figure(report.calls), `${figure(open)} still open`],
    ["Completed", ...ofEnded(completed)],
    ["Abandoned", ...ofEnded(abandoned)],
    ["Errors", ...ofEnded(errors)],
    ["Questions", figure(report.questions_per_finished_call), "per completed call"],
    ["Time to answer", duration(mean_seconds), `mean of ${counted(answers, "answer")}`],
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
  const unit = daysEach === 1 ? "day" : `${daysEach} days`;
  const busy = columns.filter(({ calls }) => sum(calls) > 0).reverse();
  return (
    <Card title="Calls by approach" note="What askback did first with each call. Days are in UTC.">
      <ul class="legend">
        {APPROACHES.map(({ key, label, tone }) => (
          <li key={key}>
            <Keyed tone={tone}>{label}</Keyed>
            <strong>{percent(report.approaches[key]?.share ?? null)}</strong>
          </li>
        ))}
      </ul>
      <div role="img" aria-label={`Calls per ${unit}, at most ${figure(most)}. The figures follow.`}>
        <p class="axis">{`Peak: ${counted(most, "call")} per ${unit}`}</p>
        <div class="timeline">
          {columns.map((column) => (
            <div key={column.from} title={`${datesOf(column)}: ${counted(sum(column.calls), "call")}`}>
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
        <summary>Show as a table</summary>
        <Table
          label="Calls by date"
          columns={["Date", ...APPROACHES.map(({ label }) => label)]}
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
    return { name: label, bar: <Stack parts={parts} />, cells };
  });
  const note = "Rates leave out open calls. A call is abandoned when its question expires unanswered.";
  return (
    <Card title="How calls ended" note={note}>
      <Table
        label="Endings by approach"
        columns={["Approach", "Completion", "Error rate", "Calls", ...headsOf(ENDINGS)]}
        rows={rows}
      />
    </Card>
  );
}
