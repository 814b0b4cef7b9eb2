// What stands in a form's place while its action runs.
import type { JSX } from "preact";
import { t } from "../language/text";

export function Running(): JSX.Element {
  return (
    <div class="ask-form ask-ending" role="status">
      <h2>{t("web-status-running")}</h2>
      <p>{t("web-form-running")}</p>
    </div>
  );
}
