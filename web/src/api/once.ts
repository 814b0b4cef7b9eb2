// Lets a request be sent again after its response was lost, without being taken twice.
import { recall, remember } from "../storage";

/** A request that got no response. It outlives a reload, as the text in the composer does. */
interface Unanswered {
  /** What the user asked for, and where. */
  subject: string;
  key: string;
  body: object;
}

const STORED_AS = "unanswered";
/** Storage may be blocked or full. */
let inMemory: Unanswered | undefined;

function keep(request: Unanswered | undefined): void {
  inMemory = request;
  remember("sessionStorage", STORED_AS, request ?? null);
}

function newKey(): string {
  // `randomUUID` is missing on a page that is served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** The `Idempotency-Key` and the body to send. If the last request had this `subject` and no response, they are its. */
export function attemptFor(subject: string, body: object): Unanswered {
  const last = inMemory ?? recall<Unanswered>("sessionStorage", STORED_AS);
  const attempt = last?.subject === subject ? last : { subject, key: newKey(), body };
  keep(attempt);
  return attempt;
}

/** The user has heard from the server, so the same words are a new request from now on. */
export function noteAnswered(): void {
  keep(undefined);
}
