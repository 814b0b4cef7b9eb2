// A request whose result is shown only beside the inputs that it was made for.
import { useMemo } from "preact/hooks";
import { explain } from "./client";
import { useLoaded } from "./hooks";

interface Result<T> {
  value?: T;
  failure?: string;
}

/**
 * Loads again when `inputs` change. Unlike `useLoaded`, it has neither a value nor a failure meanwhile.
 * It also loads again when `version` changes, and then keeps its result until the new one has come.
 */
export function useFresh<T>(load: () => Promise<T>, inputs: unknown[], version?: string): Result<T> {
  const request = useMemo(() => Symbol(), inputs);
  const settle = (): Promise<Result<T> & { request: symbol }> =>
    load().then(
      (value) => ({ request, value }),
      (error: unknown) => ({ request, failure: explain(error) }),
    );
  const latest = useLoaded(settle, [request, version]).value;
  return latest?.request === request ? latest : {};
}
