// One-click answers to a question that was put in words.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry, Question } from "../api/schema";
import { TimeLeft } from "../form/TimeLeft";
import { optionsOf } from "../form/values";
import { t } from "../language/text";

/** Any others can still be typed. */
const MOST_CHIPS = 12;

interface ChipsProps {
  labels: string[];
  onPick: (text: string) => void;
}

interface RepliesProps extends Pick<ChipsProps, "onPick"> {
  question: Question;
  clockOffset: number;
  onDecline: () => void;
}

export function Replies({ question, clockOffset, onPick, onDecline }: RepliesProps): JSX.Element {
  const entry = askedEntry(question);
  const wantsAYes = question.topic.about === "review" || question.topic.about === "approval";
  const options = entry ? optionsOf(entry).slice(0, MOST_CHIPS) : [];
  const labels = wantsAYes ? [t("web-yes")] : options.map(({ label }) => label);
  return (
    <div class="replies" role="group" aria-label={t("web-chat-suggestions")}>
      {entry?.list && labels.length > 1 ? (
        <PickSeveral key={question.id} labels={labels} onPick={onPick} />
      ) : (
        <PickOne labels={labels} onPick={onPick} />
      )}
      <button type="button" class="chip chip-quiet" onClick={onDecline}>
        {t("web-form-decline")}
      </button>
      <TimeLeft until={question.expires_at} clockOffset={clockOffset} />
    </div>
  );
}

/** For an offer to go back to an earlier request. */
export function YesOrNo({ onPick }: Pick<ChipsProps, "onPick">): JSX.Element {
  return (
    <div class="replies" role="group" aria-label={t("web-chat-suggestions")}>
      <PickOne labels={[t("web-yes"), t("web-no")]} onPick={onPick} />
    </div>
  );
}

function PickOne({ labels, onPick }: ChipsProps): JSX.Element {
  return (
    <>
      {labels.map((label) => (
        <button key={label} type="button" class="chip" dir="auto" onClick={() => onPick(label)}>
          {label}
        </button>
      ))}
    </>
  );
}

function PickSeveral({ labels, onPick }: ChipsProps): JSX.Element {
  const [picked, setPicked] = useState<string[]>([]);
  const toggle = (label: string): void =>
    setPicked(labels.filter((other) => picked.includes(other) !== (other === label)));
  return (
    <>
      {labels.map((label) => (
        <button
          key={label}
          type="button"
          class="chip"
          dir="auto"
          aria-pressed={picked.includes(label)}
          onClick={() => toggle(label)}
        >
          {label}
        </button>
      ))}
      <button
        type="button"
        class="ask-button ask-primary"
        aria-disabled={picked.length === 0}
        onClick={() => picked.length > 0 && onPick(picked.join(", "))}
      >
        {t("web-form-submit")}
      </button>
    </>
  );
}

function askedEntry({ topic, fields }: Question): Entry | undefined {
  if (topic.about === "field") return fields.find(({ name }) => name === topic.field);
  return topic.about === "tool" ? fields[0] : undefined;
}
