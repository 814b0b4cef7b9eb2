// Finds tools by words in any order, whatever their capitals, accents and endings, and despite a slip of the finger.
import type { ToolSummary } from "../api/schema";

/** A shorter word is one slip away from too many others. */
const SHORTEST_WITH_SLIP = 4;
/** "Vendors" still finds "vendor", and "creating" finds "create". */
const LONGEST_ENDING = 3;

/** `createVendor`, `create_vendor` and "Créate vendor" all give "create" and "vendor". */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const plain = spaced.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function commonStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Whether they differ by one letter that is wrong, missing or added, or by two that are swapped. */
function isSlip(typed: string, word: string): boolean {
  const at = commonStart(typed, word);
  const [one, other] = [typed.slice(at), word.slice(at)];
  const swapped = one.charAt(1) + one.charAt(0) + one.slice(2);
  return one.slice(1) === other.slice(1) || one.slice(1) === other || one === other.slice(1) || swapped === other;
}

/** 2 if a word starts with what was typed, 1 if one is only like it, and else 0. */
function fit(typed: string, words: string[]): number {
  if (words.some((word) => word.startsWith(typed))) return 2;
  // Some scripts put no spaces between words.
  const mayBeInside = typed.length >= SHORTEST_WITH_SLIP || /\p{Lo}/u.test(typed);
  if (mayBeInside && words.some((word) => word.includes(typed))) return 1;
  const hasOtherEnding = (word: string): boolean => {
    const stem = commonStart(typed, word);
    return stem >= Math.min(word.length, SHORTEST_WITH_SLIP) && stem >= 3 && typed.length - stem <= LONGEST_ENDING;
  };
  const isLike = (word: string): boolean => hasOtherEnding(word) || isSlip(typed, word);
  return typed.length >= SHORTEST_WITH_SLIP && words.some(isLike) ? 1 : 0;
}

/** The tools that have the most words of `search`, the best first. A name counts for more than a description. */
export function findTools(tools: ToolSummary[], search: string): ToolSummary[] {
  const all = wordsOf(search);
  // In "add a vendor", the "a" would fit nearly every tool.
  const longer = all.filter((word) => word.length > 1);
  const typed = longer.length > 0 ? longer : all;
  if (typed.length === 0) return tools;
  const ranked = tools.map((tool) => {
    const [name, description] = [wordsOf(`${tool.name} ${tool.title}`), wordsOf(tool.description)];
    const fits = typed.map((word) => 2 * fit(word, name) + fit(word, description));
    return { tool, found: fits.filter(Boolean).length, score: fits.reduce((sum, each) => sum + each) };
  });
  const most = Math.max(1, ...ranked.map(({ found }) => found));
  const best = ranked.filter(({ found }) => found === most);
  return best.sort((one, other) => other.score - one.score).map(({ tool }) => tool);
}
