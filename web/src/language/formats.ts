// Dates and numbers, written as the page's language does.
import { currentLanguage } from "./current";

export function formatDate(moment: Date | number, options: Intl.DateTimeFormatOptions): string {
  return new Date(moment).toLocaleString(currentLanguage().locale, options);
}

export function formatNumber(value: number, options: Intl.NumberFormatOptions): string {
  return value.toLocaleString(currentLanguage().locale, options);
}

/** A number that may be an id, a year or a bound: it is neither rounded nor split into thousands. */
export function exactNumber(value: number): string {
  return formatNumber(value, { useGrouping: false, maximumSignificantDigits: 21 });
}

/** What stands before the decimals in `language`, whatever the region. */
export function decimalMark(language: string): string {
  return new Intl.NumberFormat(language).formatToParts(0.5).find(({ type }) => type === "decimal")?.value ?? ".";
}
