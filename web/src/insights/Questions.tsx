// The figures about questions: whether they were needed, where they went, and which fields caused them.
import type { JSX } from "preact";
import type { Channel, ChannelFigures, FieldFigures, Report } from "../api/schema";
import { type LabelId, t } from "../language/text";
import { between, figure, percent, rateOf, sum } from "./figures";
import { Card, headsOf, partsOf, type Series, Stack, Table } from "./parts";
import { SortedTable } from "./SortedTable";

const CHANNELS: Record<Channel, LabelId> = {
  form: "web-insights-channel-form",
  words: "web-insights-channel-words",
  page: "web-insights-channel-page",
};
const REACTIONS: Series<ChannelFigures>[] = [
  { label: "web-insights-answered", tone: "good", of: (questions) => questions.answered },
  { label: "web-insights-refused", tone: "plain", of: (questions) => questions.refused },
  { label: "web-insights-abandoned", tone: "warn", of: (questions) => questions.abandoned },
  { label: "web-insights-never-shown", tone: "bad", of: (questions) => questions.unseen },
];
const TROUBLES: Series<FieldFigures>[] = [
  { label: "web-insights-missing", tone: "first", of: (field) => field.missing },
  { label: "web-insights-corrected", tone: "bad", of: (field) => field.corrected },
  { label: "web-insights-left-here", tone: "warn", of: (field) => field.abandoned },
];

function Rate({ name, rate, basis }: { name: string; rate: number | null; basis: string }): JSX.Element {
  return (
    <div class="rate">
      <p>
        {name} <strong>{percent(rate)}</strong>
      </p>
      <Stack whole={1} parts={[{ tone: "first", amount: rate ?? 0 }]} />
      <p class="quiet">{basis}</p>
    </div>
  );
}

export function Accuracy({ report }: { report: Report }): JSX.Element {
  const { values_checked, values_changed, needless_questions, questions_answered, ...rest } = report.decision_accuracy;
  return (
    <Card title={t("web-insights-accuracy")} note={t("web-insights-accuracy-note")} isHalf>
      <Rate
        name={t("web-insights-values-right")}
        rate={rest.value_accuracy}
        basis={t("web-insights-values-changed", { part: values_changed, count: values_checked })}
      />
      <Rate
        name={t("web-insights-questions-needed")}
        rate={rest.question_accuracy}
        basis={t("web-insights-questions-needless", { part: needless_questions, count: questions_answered })}
      />
      {rest.reviews_rejected > 0 && (
        <p class="quiet">{t("web-insights-reviews-rejected", { count: rest.reviews_rejected })}</p>
      )}
      {rest.values_run_unchecked > 0 && (
        <p class="ask-note">{t("web-insights-values-unchecked", { count: rest.values_run_unchecked })}</p>
      )}
    </Card>
  );
}

export function AnswerTimes({ report }: { report: Report }): JSX.Element {
  const { answers, buckets } = report.time_to_answer;
  const most = Math.max(...buckets.map((bucket) => bucket.answers));
  return (
    <Card title={t("web-insights-time")} note={t("web-insights-time-note")} isHalf>
      {answers === 0 ? (
        <p class="nothing">{t("web-insights-time-none")}</p>
      ) : (
        <ul class="histogram">
          {buckets.map(({ up_to_seconds: bound, answers: amount }, at) => (
            <li key={at}>
              <span>{between(buckets[at - 1]?.up_to_seconds ?? null, bound)}</span>
              <Stack whole={most} parts={[{ tone: "first", amount }]} />
              <span>{figure(amount)}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

export function Channels({ report }: { report: Report }): JSX.Element {
  const rows = Object.entries(CHANNELS).flatMap(([key, label]) => {
    const questions = report.preference[key];
    if (!questions) return [];
    const parts = partsOf(REACTIONS, questions);
    const cells = [questions.asked, questions.chosen, ...parts.map(({ amount }) => amount)].map(figure);
    return { name: t(label), bar: <Stack parts={parts} whole={questions.asked} />, cells };
  });
  return (
    <Card title={t("web-insights-channels")} note={t("web-insights-channels-note")}>
      <Table
        label={t("web-insights-channels-table")}
        columns={[t("web-insights-channel"), t("web-insights-asked"), t("web-insights-chosen"), ...headsOf(REACTIONS)]}
        rows={rows}
      />
    </Card>
  );
}

export function TroubledFields({ report: { fields } }: { report: Report }): JSX.Element {
  const most = Math.max(...fields.map((field) => sum(TROUBLES.map(({ of }) => of(field)))));
  const rows = fields.map((field) => ({
    name: (
      <>
        <code>{field.field}</code> <span class="quiet">{t("web-insights-in-tool", { tool: field.tool })}</span>
      </>
    ),
    bar: <Stack parts={partsOf(TROUBLES, field)} whole={most} />,
    cells: TROUBLES.map(({ of }) => figure(of(field))),
    sortKeys: [`${field.tool} ${field.field}`, ...TROUBLES.map(({ of }) => of(field))],
  }));
  const note = t("web-insights-fields-note");
  return (
    <Card title={t("web-insights-fields")} note={note}>
      {rows.length === 0 ? (
        <p class="nothing">{t("web-insights-fields-none")}</p>
      ) : (
        <SortedTable
          label={t("web-insights-fields-table")}
          columns={[t("web-insights-field"), ...headsOf(TROUBLES)]}
          rows={rows}
          firstSortedBy={TROUBLES.length}
        />
      )}
    </Card>
  );
}

export function Clients({ report: { clients } }: { report: Report }): JSX.Element {
  const rows = clients.map(({ client, forms, unseen }) => ({
    name: <bdi>{client}</bdi>,
    cells: [figure(forms), figure(unseen), percent(rateOf(unseen, forms))],
  }));
  return (
    <Card title={t("web-insights-clients")} note={t("web-insights-clients-note")}>
      {rows.length === 0 ? (
        <p class="nothing">{t("web-insights-clients-none")}</p>
      ) : (
        <Table
          label={t("web-insights-clients-table")}
          columns={[
            t("web-insights-client"),
            t("web-insights-forms-sent"),
            t("web-insights-never-shown"),
            t("web-insights-share"),
          ]}
          rows={rows}
        />
      )}
    </Card>
  );
}
