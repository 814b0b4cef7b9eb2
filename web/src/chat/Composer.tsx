// The box in which the user writes. Its text is kept until the server has taken it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../Icon";
import { t } from "../language/text";
import { remember, useStored } from "../storage";

const ID = "composer";

export function focusComposer(): void {
  document.getElementById(ID)?.focus();
}

/** Whether the user is in the middle of a message. */
export function isComposing(): boolean {
  const focused = document.activeElement;
  return (
    focused instanceof HTMLTextAreaElement && focused.id === ID && !["", focused.dataset.sent].includes(focused.value)
  );
}

interface ComposerProps {
  /** Where the unsent text is stored. */
  draftKey: string;
  placeholder: string;
  /** `onSent` is given the `draftKey` of the conversation that took the text, which may be a new one. */
  onSend: (text: string, onSent: (draftKey: string) => void) => void;
  /** Set while there is work to stop, during which nothing can be sent. */
  onStop?: () => void;
}

export function Composer({ draftKey, placeholder, onSend, onStop }: ComposerProps): JSX.Element {
  const [stored, setText] = useStored("sessionStorage", draftKey, "");
  const box = useRef<HTMLTextAreaElement>(null);
  const latest = useRef(stored);
  // A first message opens a new conversation, and what is being typed by then goes along.
  const move = useRef<{ from: string; to: string } | undefined>(undefined);
  const hasMoved = move.current?.to === draftKey;
  const text = hasMoved ? latest.current : stored;
  latest.current = text;
  const isBlank = text.trim() === "";

  useLayoutEffect(() => {
    if (!hasMoved || !move.current) return;
    remember("sessionStorage", move.current.from, "");
    move.current = undefined;
    setText(text);
  }, [hasMoved]);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  function send(): void {
    if (isBlank || onStop) return;
    // A question can arrive before the response that empties the box.
    if (box.current) box.current.dataset.sent = text;
    onSend(text.trim(), (to) => {
      // What was typed while the message was on its way stays.
      if (latest.current.startsWith(text)) latest.current = latest.current.slice(text.length);
      setText(latest.current);
      if (to !== draftKey) move.current = { from: draftKey, to };
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div class="composer">
      <textarea
        ref={box}
        id={ID}
        rows={1}
        dir="auto"
        aria-label={t("web-chat-message")}
        enterkeyhint="send"
        placeholder={placeholder}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {onStop ? (
        // It takes the place of Send, so the second click of a double click lands on it.
        <IconButton
          icon="stop"
          label={t("web-chat-stop")}
          kind="send"
          onClick={({ detail }) => detail < 2 && onStop()}
        />
      ) : (
        <IconButton icon="up" label={t("web-chat-send")} kind="send" aria-disabled={isBlank} onClick={send} />
      )}
    </div>
  );
}
