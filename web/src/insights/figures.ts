// The report's figures in words, and its days as the columns of a chart.
import type { Report } from "../api/schema";
import { formatDate, formatNumber } from "../language/formats";
import { type LabelId, t } from "../language/text";

const DAY_MS = 86_400_000;
const FEWEST_DAYS = 7;
/** With more days than this, a column stands for whole weeks. */
const MOST_COLUMNS = 92;
/** The smallest step of a percentage, as a rate. */
const FINEST_RATE = 0.001;

export const NO_DATA = "–";
/** What the report calls the tool of a call whose user never said which tool they meant. */
export const NO_TOOL = "(no tool)";
export const toolName = (tool: string): string => (tool === NO_TOOL ? t("web-insights-no-tool") : tool);

export const APPROACHES: { key: string; label: LabelId; tone: string }[] = [
  { key: "llm_only", label: "web-insights-approach-ran", tone: "first" },
  { key: "llm_followup", label: "web-insights-approach-words", tone: "second" },
  { key: "mcp_elicitation", label: "web-insights-approach-form", tone: "third" },
];

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
export const figure = (value: number | null): string =>
  value === null ? NO_DATA : formatNumber(value, { maximumFractionDigits: 1 });
export const rateOf = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** Only all is 100%, and only none is 0%. */
export function percent(rate: number | null): string {
  if (rate === null) return NO_DATA;
  if (rate > 0 && rate < FINEST_RATE) return `<${percent(FINEST_RATE)}`;
  if (rate < 1 && rate > 1 - FINEST_RATE) return `>${percent(1 - FINEST_RATE)}`;
  return formatNumber(rate, { style: "percent", maximumFractionDigits: 1 });
}

export function duration(seconds: number | null): string {
  if (seconds === null) return NO_DATA;
  return seconds < 60
    ? t("web-insights-seconds", { amount: figure(seconds) })
    : t("web-insights-minutes", { amount: figure(seconds / 60) });
}

/** The times between two bounds, either of which may be open. */
export function between(from: number | null, to: number | null): string {
  if (from === null) return t("web-insights-up-to", { time: duration(to) });
  return to === null ? t("web-insights-over", { time: duration(from) }) : `${duration(from)} – ${duration(to)}`;
}

export interface Column {
  from: string;
  to: string;
  /** In the order of `APPROACHES`. */
  calls: number[];
}

/** Every day of the period up to today, the quiet ones too. */
export function columnsOf({ days, since }: Report): { columns: Column[]; daysEach: number } {
  const dayOf = (date: string): number => Date.parse(date) / DAY_MS;
  const dateOf = (day: number): string => formatDate(day * DAY_MS, { dateStyle: "medium", timeZone: "UTC" });
  const dates = Object.keys(days);
  const last = Math.max(Math.floor(Date.now() / DAY_MS), ...dates.map(dayOf));
  const first = since ? dayOf(since) : Math.min(last + 1 - FEWEST_DAYS, ...dates.map(dayOf));
  const length = last + 1 - first;
  const daysEach = length > MOST_COLUMNS ? 7 * Math.ceil(length / 7 / MOST_COLUMNS) : 1;
  const columns = Array.from({ length: Math.ceil(length / daysEach) }, (_, at) => ({
    from: dateOf(first + at * daysEach),
    to: dateOf(Math.min(last, first + (at + 1) * daysEach - 1)),
    calls: APPROACHES.map(() => 0),
  }));
  for (const date of dates) {
    const column = columns[Math.floor((dayOf(date) - first) / daysEach)];
    if (column) column.calls = APPROACHES.map(({ key }, at) => (column.calls[at] ?? 0) + (days[date]?.[key] ?? 0));
  }
  return { columns, daysEach };
}
