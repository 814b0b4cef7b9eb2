// A conversation's items. It is a live region, so a screen reader says each new one.
import type { JSX } from "preact";
import { memo } from "preact/compat";
import { useEffect, useState } from "preact/hooks";
import type { Item, ResultTable } from "../api/schema";
import { Message, Results } from "../form/TextTable";
import { Icon, IconButton } from "../Icon";
import { t } from "../language/text";
import { Call, type Answering } from "./Call";
import { isShown, tablesIn } from "./items";
import { Markdown } from "./Markdown";

const COPIED_MS = 1500;

export const Transcript = memo(function Transcript({ items, clockOffset, ...rest }: Answering & { items: Item[] }) {
  const tables = tablesIn(items);
  return (
    <div role="log" aria-label={t("web-chat-messages")}>
      {items.filter(isShown).map((item) => (
        // The offset moves with each event, and would otherwise have every item drawn again.
        <Row
          key={item.position}
          item={item}
          table={tables.get(item.position)}
          clockOffset={item.kind === "call" && item.question ? clockOffset : 0}
          {...rest}
        />
      ))}
    </div>
  );
});

const Row = memo(function Row({
  item,
  table,
  ...answering
}: Answering & { item: Item; table?: ResultTable }): JSX.Element {
  switch (item.kind) {
    case "user":
      return (
        <article class="item from-user" aria-label={t("web-chat-you")}>
          <p dir="auto">{item.text}</p>
        </article>
      );
    case "model":
      return (
        <article class="item from-model" aria-label={t("web-chat-assistant")}>
          <Markdown text={item.text} />
          <Copy text={item.text} />
        </article>
      );
    case "askback":
      return (
        <article class="item from-askback" aria-label={t("web-chat-assistant")}>
          <Message text={item.text} table={table} />
        </article>
      );
    case "notice":
      return (
        <div class={`item notice notice-${item.reason}`}>
          <Icon name="alert" />
          <p>{item.text}</p>
        </div>
      );
    case "call":
      return (
        <>
          <Call call={item} {...answering} />
          {table && (
            <div class="item">
              <Results table={table} />
            </div>
          )}
        </>
      );
  }
});

function Copy({ text }: { text: string }): JSX.Element | null {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  // A page served over plain HTTP from another machine has no clipboard.
  if (!isSecureContext) return null;
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <IconButton
      icon={isCopied ? "check" : "copy"}
      label={isCopied ? t("web-chat-copied") : t("web-chat-copy")}
      kind="copy"
      onClick={copy}
    />
  );
}
