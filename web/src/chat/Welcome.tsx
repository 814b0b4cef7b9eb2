// What an empty chat shows.
import type { JSX } from "preact";
import type { Session } from "../api/schema";
import { Logo } from "../Icon";

export function Welcome({ session, onPick }: { session: Session; onPick: (text: string) => void }): JSX.Element {
  return (
    <div class="welcome">
      <Logo />
      <h2>What would you like to do?</h2>
      <p>{session.description || "Say it in your own words. You will be asked for anything that is missing."}</p>
      {session.examples.length > 0 && (
        <ul class="examples" aria-label="Example requests">
          {session.examples.map((example) => (
            <li key={example}>
              <button type="button" onClick={() => onPick(example)}>
                {example}
              </button>
            </li>
          ))}
        </ul>
      )}
      {session.model == null && (
        <p class="quiet">
          No model is connected, so ask for one thing at a time. To connect one, start askback with{" "}
          <code>ASKBACK_MODEL=provider/name</code>.
        </p>
      )}
    </div>
  );
}
