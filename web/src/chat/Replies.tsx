// One-click answers to a question that was put in words.
import type { JSX } from "preact";
import type { Question } from "../api/schema";
import { TimeLeft } from "../form/TimeLeft";
import { optionsOf } from "../form/values";
import { t } from "../language/text";

/** Any others can still be typed. */
const MOST_CHIPS = 12;

interface RepliesProps {
  question: Question;
  clockOffset: number;
  onPick: (text: string) => void;
  onDecline: () => void;
}

export function Replies({ question, clockOffset, onPick, onDecline }: RepliesProps): JSX.Element {
  return (
    <div class="replies" role="group" aria-label={t("web-chat-suggestions")}>
      {labelsOf(question)
        .slice(0, MOST_CHIPS)
        .map((label) => (
          <button key={label} type="button" class="chip" dir="auto" onClick={() => onPick(label)}>
            {label}
          </button>
        ))}
      <button type="button" class="chip chip-quiet" onClick={onDecline}>
        {t("web-form-decline")}
      </button>
      <TimeLeft until={question.expires_at} clockOffset={clockOffset} />
    </div>
  );
}

function labelsOf({ topic, fields }: Question): string[] {
  if (topic.about === "review" || topic.about === "approval") return [t("web-yes")];
  if (topic.about === "change") return [];
  const entry = topic.about === "field" ? fields.find(({ name }) => name === topic.field) : fields[0];
  return entry ? optionsOf(entry).map(({ label }) => label) : [];
}
