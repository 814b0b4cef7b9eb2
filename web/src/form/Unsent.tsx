// What the user had typed into a form that expired, so that they can copy it. Secrets are left out.
import { Fragment, type JSX } from "preact";
import { t } from "../language/text";
import type { Draft } from "./edits";

export function Unsent({ draft }: { draft: Draft }): JSX.Element | null {
  const typed = draft.typed();
  if (typed.length === 0) return null;
  return (
    <div class="ask-unsent" role="group" aria-label={t("web-form-unsent")}>
      <p class="ask-help">{t("web-form-unsent")}</p>
      <dl class="ask-summary">
        {typed.map(({ title, text }, at) => (
          <Fragment key={at}>
            <dt>{title}</dt>
            <dd dir="auto">{text}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}
