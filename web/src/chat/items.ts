// Facts about a transcript's items.
import type { Item, ResultTable } from "../api/schema";

export type CallItem = Extract<Item, { kind: "call" }>;

/** The call whose question a typed message would answer. */
export function askingCall(items: Item[]): CallItem | undefined {
  return items.find((item): item is CallItem => item.kind === "call" && item.question != null);
}

/** Whether an item has anything to show. */
export function isShown(item: Item): boolean {
  if (item.kind === "notice") return !item.dismissed;
  return item.kind === "call" || item.text.trim() !== "";
}

/** Whether askback's last words are an offer to go back to an earlier request. */
export function isOfferOpen(items: Item[]): boolean {
  const last = items.at(-1);
  return last?.kind === "askback" && items.some((item) => item.kind === "call" && isOfferOf(item, last.text));
}

function isOfferOf({ offers_to_go_back: isOffer, outcome }: CallItem, text: string): boolean {
  return isOffer && outcome?.message === text;
}

/** By position, the item that draws each result's table: the message that has it as text, or else its call. */
export function tablesIn(items: Item[]): Map<number, ResultTable> {
  const tables = new Map<number, ResultTable>();
  items.forEach((item, at) => {
    const table = item.kind === "call" ? item.outcome?.done?.table : undefined;
    if (!table) return;
    const message = items.slice(at).find((later) => later.kind === "askback");
    const hasIt = message?.kind === "askback" && message.text.includes(table.text);
    tables.set(hasIt ? message.position : item.position, table);
  });
  return tables;
}
