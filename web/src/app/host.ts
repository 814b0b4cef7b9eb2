// The view's side of MCP Apps: JSON-RPC with the host, over postMessage. The official SDK is ten times the App's size.
import { t } from "../language/text";

const PROTOCOL_VERSION = "2026-01-26";
/** The host may ask the user before it passes a request on, and then an action runs. */
const REQUEST_TIMEOUT_MS = 600_000;
const METHOD_NOT_FOUND = -32601;

/** The result of a tool, or of a request to the host. */
export interface Result {
  content?: { type: string; text?: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

interface Context {
  theme?: "light" | "dark";
}

interface Message {
  jsonrpc?: "2.0";
  id?: number | string;
  method?: string;
  params?: object;
  result?: object;
  error?: { code: number; message: string };
}

/** What the host reports about the call that the App was drawn for. */
export interface Listener {
  onResult: (result: Result) => void;
  onCancelled: () => void;
}

const waiting = new Map<Message["id"], (response: Message) => void>();
let lastId = 0;

function post(message: Message): void {
  // A sandboxed frame can't know its host's origin.
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

export function request<T = Result>(method: string, params: object): Promise<T> {
  const id = (lastId += 1);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => settle({ error: { code: 0, message: t("web-app-no-response") } }),
      REQUEST_TIMEOUT_MS,
    );
    function settle({ result, error }: Message): void {
      clearTimeout(timer);
      waiting.delete(id);
      if (error) reject(new Error(error.message));
      else resolve(result as T);
    }
    waiting.set(id, settle);
    post({ id, method, params });
  });
}

/** Asks for something that a host may lack or refuse, and tells whether it was done. */
export function attempt(method: string, params: object): Promise<boolean> {
  return request(method, params)
    .then((result) => !result.isError)
    .catch(() => false);
}

function follow(context: Context | undefined): void {
  if (context?.theme) document.documentElement.dataset.theme = context.theme;
}

function receive(message: Message, listener: Listener): void {
  const { id, method, params } = message;
  if (method === undefined) waiting.get(id)?.(message);
  else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
  else if (id !== undefined) post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
  else if (method === "ui/notifications/tool-result") listener.onResult(params ?? {});
  else if (method === "ui/notifications/tool-cancelled") listener.onCancelled();
  else if (method === "ui/notifications/host-context-changed") follow(params);
}

/** Greets the host. From then on the App follows its theme, and reports its own height. */
export async function connect(listener: Listener): Promise<void> {
  addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
    if (source === parent && data?.jsonrpc === "2.0") receive(data, listener);
  });
  const { hostContext } = await request<{ hostContext?: Context }>("ui/initialize", {
    protocolVersion: PROTOCOL_VERSION,
    appInfo: { name: "askback", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline"] },
  });
  follow(hostContext);
  post({ method: "ui/notifications/initialized" });
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    post({ method: "ui/notifications/size-changed", params: { height } });
  }).observe(document.body);
}
