// The values that are settled, which the user reads but can't change.
import { Fragment, type JSX } from "preact";
import type { Entry } from "../api/schema";
import { t } from "../language/text";
import { FileLinks } from "./FileLinks";
import { filesOf } from "./files";
import { Mark } from "./Mark";
import { inWords, isSame, isSecret } from "./values";

export function Summary({ fields }: { fields: Entry[] }): JSX.Element | null {
  const shown = fields.filter((entry) => entry.fixed && entry.value != null && !isSecret(entry));
  if (shown.length === 0) return null;
  return (
    <div role="group" aria-label={t("web-form-summary")}>
      <dl class="ask-summary">
        {shown.map((entry) => (
          <Fragment key={entry.name}>
            <dt>{entry.title}</dt>
            <dd dir="auto">
              {filesOf(entry).length > 0 ? <FileLinks files={filesOf(entry)} /> : labelled(entry)}
              {entry.source === "conversation" && <Mark entry={entry} />}
            </dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

/** A list has a line for each item, since an item may hold a comma. */
function labelled({ value, list, options }: Entry): string {
  const items: unknown[] = list && Array.isArray(value) ? value : [value];
  const labelOf = (item: unknown): string =>
    options.find((option) => isSame(option.value, item))?.label ?? inWords(item);
  return items.map(labelOf).join("\n") || t("web-form-empty");
}
