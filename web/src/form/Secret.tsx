// The masked input for a secret.
import type { JSX, TargetedClipboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/text";
import type { ControlProps } from "./Control";

/** Shown, it is still kept from spelling checkers, some of which send text away. */
export function Secret({ entry, id, held, onChange, aria }: ControlProps): JSX.Element {
  const [isShown, setShown] = useState(false);
  // A password input has no line breaks, so a text area takes its place when a key with several lines is pasted.
  const [hasLines, setHasLines] = useState(false);
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.focus(), [hasLines]);

  function onPaste(event: TargetedClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(pasted.trim())) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    onChange(value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? value.length));
    setHasLines(true);
  }

  const shared = {
    ...aria,
    id,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    value: typeof held === "string" ? held : "",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  } as const;
  return (
    <div class="ask-secret">
      {hasLines ? (
        <textarea {...shared} ref={area} class={isShown ? "ask-input ask-code" : "ask-input ask-code ask-masked"} />
      ) : (
        <input {...shared} class="ask-input" type={(isShown ? "text" : "password") as "text"} onPaste={onPaste} />
      )}
      <button
        type="button"
        class="ask-button"
        aria-label={t(isShown ? "web-form-hide-field" : "web-form-show-field", { title: entry.title })}
        onClick={() => setShown(!isShown)}
      >
        {isShown ? t("web-form-hide") : t("web-form-show")}
      </button>
    </div>
  );
}
