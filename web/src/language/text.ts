// The pages' words. To add some, write a `web-` message in crates/askback-core/languages/en.ftl, and call `t` with its id.
// Call it while drawing, not when a module loads: the secure page and the App switch to their question's language.
import type { ComponentChildren, JSX } from "preact";
import { currentLanguage } from "./current";
import type { VariablesOf } from "./ids";

type MessageId = keyof VariablesOf;

/** The id of a message that has no variables. */
export type LabelId = { [Id in MessageId]: VariablesOf[Id] extends never ? Id : never }[MessageId];

/** Stands on each side of a variable's name, where its element goes. No message holds it. */
const MARKER = "\0";

/** A message as text. A variable that is a number is written as the language does, and can choose a plural form. */
export function t(id: LabelId): string;
export function t<Id extends MessageId>(id: Id, variables: Record<VariablesOf[Id], string | number>): string;
export function t(id: MessageId, variables?: Record<string, string | number>): string {
  return format(id, variables);
}

/** A message whose variables are elements, such as a link in the middle of a sentence. */
export function tWithElements<Id extends MessageId>(
  id: Id,
  elements: Record<VariablesOf[Id], JSX.Element>,
): ComponentChildren {
  const markers = Object.fromEntries(Object.keys(elements).map((name) => [name, MARKER + name + MARKER]));
  const parts = format(id, markers).split(MARKER);
  return parts.map((part, at) => (at % 2 === 0 ? part : elements[part as VariablesOf[Id]]));
}

function format(id: MessageId, variables?: Record<string, string | number>): string {
  const { bundle } = currentLanguage();
  const pattern = bundle.getMessage(id)?.value;
  // Given a list for its errors, Fluent shows what it can of a faulty translation and does not throw.
  return pattern ? bundle.formatPattern(pattern, variables, []) : id;
}
