// The figures about questions: whether they were needed, where they went, and which fields caused them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChannelFigures, FieldFigures, Report } from "../api/schema";
import { between, counted, figure, percent, rateOf, sum } from "./figures";
import { Card, headsOf, partsOf, type Series, Stack, Table } from "./parts";

const FIELDS_AT_FIRST = 8;
const CHANNELS = { form: "Form", words: "Words", page: "Page" };
const REACTIONS: Series<ChannelFigures>[] = [
  { label: "Answered", tone: "good", of: (questions) => questions.answered },
  { label: "Refused", tone: "plain", of: (questions) => questions.refused },
  { label: "Abandoned", tone: "warn", of: (questions) => questions.abandoned },
  { label: "Never shown", tone: "bad", of: (questions) => questions.unseen },
];
const TROUBLES: Series<FieldFigures>[] = [
  { label: "Missing", tone: "first", of: (field) => field.missing },
  { label: "Corrected", tone: "bad", of: (field) => field.corrected },
  { label: "Abandoned", tone: "warn", of: (field) => field.abandoned },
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
    <Card title="Decision accuracy" note="Judged by what users kept and changed." isHalf>
      <Rate
        name="Values read correctly"
        rate={rest.value_accuracy}
        basis={`Users changed ${figure(values_changed)} of ${counted(values_checked, "value")} that they checked.`}
      />
      <Rate
        name="Questions that were needed"
        rate={rest.question_accuracy}
        basis={`${figure(needless_questions)} of ${counted(questions_answered, "answer")} only confirmed what was filled in.`}
      />
      {rest.values_run_unchecked > 0 && (
        <p class="ask-note">
          {counted(rest.values_run_unchecked, "value")} ran unasked. Such values are never checked, so they count as
          neither right nor wrong.
        </p>
      )}
      <p class="quiet">
        Run <code>askback tune</code> to weigh wrong values against needless questions, and get a threshold for each
        tool.
      </p>
    </Card>
  );
}

export function AnswerTimes({ report }: { report: Report }): JSX.Element {
  const { answers, buckets } = report.time_to_answer;
  const most = Math.max(...buckets.map((bucket) => bucket.answers));
  return (
    <Card title="Time to answer" note="From a question to its answer." isHalf>
      {answers === 0 ? (
        <p class="nothing">No question has been answered.</p>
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
  const rows = Object.entries(CHANNELS).flatMap(([key, name]) => {
    const questions = report.preference[key];
    if (!questions) return [];
    const parts = partsOf(REACTIONS, questions);
    const cells = [questions.asked, questions.chosen, ...parts.map(({ amount }) => amount)].map(figure);
    return { name, bar: <Stack parts={parts} whole={questions.asked} />, cells };
  });
  return (
    <Card
      title="How users prefer to answer"
      note="Chosen counts the times a user asked for a channel or switched to it."
    >
      <Table label="Questions by channel" columns={["Channel", "Asked", "Chosen", ...headsOf(REACTIONS)]} rows={rows} />
    </Card>
  );
}

export function TroubledFields({ report: { fields } }: { report: Report }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const most = Math.max(...fields.map((field) => sum(TROUBLES.map(({ of }) => of(field)))));
  const rows = fields.slice(0, showsAll ? undefined : FIELDS_AT_FIRST).map((field) => ({
    name: (
      <>
        <code>{field.field}</code> <span class="quiet">in {field.tool}</span>
      </>
    ),
    bar: <Stack parts={partsOf(TROUBLES, field)} whole={most} />,
    cells: TROUBLES.map(({ of }) => figure(of(field))),
  }));
  const note = "Often missing: try a default. Often corrected or abandoned: try a clearer description, or choices.";
  return (
    <Card title="Fields to improve" note={note}>
      {rows.length === 0 ? (
        <p class="nothing">No field has been missing, corrected or abandoned.</p>
      ) : (
        <Table label="Counts by field" columns={["Field", ...headsOf(TROUBLES)]} rows={rows} />
      )}
      {fields.length > FIELDS_AT_FIRST && (
        <button type="button" class="ask-button" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${fields.length} fields`}
        </button>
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
    <Card title="Clients whose forms never show" note="MCP clients that were sent a form and did not show it.">
      {rows.length === 0 ? (
        <p class="nothing">No client has failed to show a form.</p>
      ) : (
        <Table label="Forms by client" columns={["Client", "Forms sent", "Never shown", "Share"]} rows={rows} />
      )}
    </Card>
  );
}
