// The filters of the Insights page. They are kept in its address, so a reload, Back and a shared link all keep them.
import { INSIGHTS, useWatched } from "../shell/location";

/** An empty filter lets everything through. */
export type Filters = Record<"days" | "tool", string>;

const FIRST_PERIOD = "30";

export const addressOf = (filters: Filters): string => `${INSIGHTS}?${new URLSearchParams(filters).toString()}`;

export function useFilters(): Filters {
  const hash = useWatched(window, "hashchange", () => location.hash);
  const query = new URLSearchParams(hash.slice(INSIGHTS.length));
  return { days: query.get("days") ?? FIRST_PERIOD, tool: query.get("tool") ?? "" };
}
