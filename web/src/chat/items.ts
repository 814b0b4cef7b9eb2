// Facts about a transcript's items.
import type { Item, Question } from "../api/schema";

export type CallItem = Extract<Item, { kind: "call" }>;

/** The question that a typed message would answer. */
export function openQuestion(items: Item[]): Question | undefined {
  return items.find((item): item is CallItem => item.kind === "call" && item.question != null)?.question ?? undefined;
}

/** Whether an item has anything to show. */
export function isShown(item: Item): boolean {
  if (item.kind === "notice") return !item.dismissed;
  return item.kind === "call" || item.text.trim() !== "";
}
