// Reads JSON without losing digits.

/** A whole number that a float would round, such as a long id, is kept as its digits, which the server reads back. */
export function parse<T>(json: string): T {
  return JSON.parse(json, (_key, value: unknown, context?: { source?: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value,
  ) as T;
}
