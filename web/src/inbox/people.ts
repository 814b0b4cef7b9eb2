// What to call other people, and when they did something.
import type { Person } from "../api/schema";
import { formatDate } from "../language/formats";

/** Anyone could take a name, so it stands with an address or an id. */
export function labelOf({ id, name, email }: Person): string {
  const identity = email ?? id;
  return name && name !== identity ? `${name} (${identity})` : identity;
}

export const when = (moment: string): string =>
  formatDate(new Date(moment), { dateStyle: "medium", timeStyle: "short" });
