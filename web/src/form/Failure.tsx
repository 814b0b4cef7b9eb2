// Why something that the user set off did not work. A screen reader says it at once.
import type { JSX } from "preact";

/** Draws nothing without a `message`. */
export function Failure({ message, id }: { message: string | undefined; id?: string }): JSX.Element | null {
  if (!message) return null;
  return (
    <p id={id} class="ask-problem" role="alert">
      {message}
    </p>
  );
}
