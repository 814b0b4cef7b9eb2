// The filters of the audit page. They are kept in its address, so a reload, Back and a shared link all keep them.
import { AUDIT } from "../shell/location";

const NAMES = ["user", "tool", "call", "event", "since", "until"] as const;

/** An empty filter lets everything through. */
export type Filters = Record<(typeof NAMES)[number], string>;

export function filtersIn(hash: string): Filters {
  const query = new URLSearchParams(hash.slice(AUDIT.length));
  return Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ""])) as Filters;
}

export function addressOf(filters: Filters): string {
  return `${AUDIT}?${new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString()}`;
}
