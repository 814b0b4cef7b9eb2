// What the user has changed in a form. The server owns the values, so an edit lasts only until the server has had it.
import type { Entry, Question } from "../api/schema";
import { answerOf, type Held, inWords, isSecret } from "./values";

export interface Edit {
  held: Held;
  /** The field's title, unless it is a secret. */
  title?: string;
  /** The server's value that it replaces, as JSON. */
  over: string;
  /** The id of the question in whose answer it was sent, if it was. */
  sentIn?: string;
}

/** By field name. */
export type Edits = Record<string, Edit>;

const valueAsJson = (entry: Entry): string => JSON.stringify(entry.value ?? null);

export function withEdit(edits: Edits, entry: Entry, held: Held): Edits {
  const title = isSecret(entry) ? undefined : entry.title;
  return { ...edits, [entry.name]: { held, title, over: valueAsJson(entry) } };
}

/** What a field's control holds, if the user has changed it. */
export function editOf(entry: Entry, edits: Edits): Held | undefined {
  return Object.hasOwn(edits, entry.name) ? edits[entry.name]?.held : undefined;
}

/** The answer of every field that is not fixed. An empty one is "". The server reads numbers and JSON from text. */
export function contentOf(fields: Entry[], edits: Edits): Record<string, unknown> {
  return Object.fromEntries(
    fields
      .filter(({ fixed }) => !fixed)
      .map((entry) => {
        const held = editOf(entry, edits);
        // An untouched value goes back as it came, with whatever its control can't show, such as its own offset.
        return [entry.name, held === undefined ? (entry.value ?? "") : answerOf(entry, held)];
      }),
  );
}

/** Whether an edit is still shown in place of what `entry` has, now that `question` is open. */
function stillApplies(edit: Edit, entry: Entry, question: Question): boolean {
  // The server keeps no secret from one round to the next.
  if (isSecret(entry)) return true;
  if (entry.fixed || edit.over !== valueAsJson(entry)) return false;
  const serverHasHadIt = edit.sentIn !== undefined && edit.sentIn !== question.id;
  // A refused value stays, to be corrected.
  return !serverHasHadIt || entry.state === "rejected";
}

/** The edits of one call's form, through all its rounds. */
export class Draft {
  /** `keep` is told of each change, so that it can outlive a reload. It is never given a secret. */
  constructor(
    private edits: Edits = {},
    private readonly keep?: (edits: Edits) => void,
  ) {}

  /** The edits that apply to `question`. Any others are gone for good. */
  editsIn(question: Question): Edits {
    const all = Object.entries(this.edits);
    const applying = all.filter(([name, edit]) => {
      const entry = question.fields.find((field) => field.name === name);
      return entry && stillApplies(edit, entry, question);
    });
    if (applying.length < all.length) this.replace(question, Object.fromEntries(applying));
    return this.edits;
  }

  edit(question: Question, entry: Entry, held: Held): void {
    this.replace(question, withEdit(this.edits, entry, held));
  }

  /** The answers of all fields, to submit the form. */
  takeAll(question: Question): Record<string, unknown> {
    return this.take(question, question.fields);
  }

  /** The answers of the changed fields, to go along with an answer in words. */
  takeChanged(question: Question): Record<string, unknown> {
    const edits = this.editsIn(question);
    const changed = question.fields.filter((entry) => editOf(entry, edits) !== undefined);
    return this.take(question, changed);
  }

  /** What is in the changed fields, other than secrets. */
  typed(): { title: string; text: string }[] {
    const all = Object.values(this.edits).map(({ title = "", held }) => ({ title, text: title && inWords(held) }));
    return all.filter(({ text }) => text.trim() !== "");
  }

  private take(question: Question, fields: Entry[]): Record<string, unknown> {
    const sent = Object.entries(this.editsIn(question)).map(([name, edit]) => [name, { ...edit, sentIn: question.id }]);
    this.replace(question, Object.fromEntries(sent) as Edits);
    return contentOf(fields, this.edits);
  }

  private replace(question: Question, edits: Edits): void {
    this.edits = edits;
    const plain = new Set(question.fields.filter((entry) => !isSecret(entry)).map(({ name }) => name));
    this.keep?.(Object.fromEntries(Object.entries(edits).filter(([name]) => plain.has(name))));
  }
}
