// Every request that the chat and the page make.
import { parse } from "../json";
import { currentLanguage } from "../language/current";
import { t } from "../language/text";
import { IS_FRAMED } from "../shell/location";
import { attemptFor, noteAnswered } from "./once";
import type {
  Action,
  ApprovalRequest,
  AuditPage,
  DecisionReply,
  FailingNotification,
  InboxCount,
  Status,
  ApproverVerdict,
  Waivable,
  PageView,
  Preference,
  RecordTable,
  RememberedSecret,
  Report,
  Session,
  SignInWays,
  Conversation,
  ThresholdAdvice,
  ToolsetState,
  ToolSummary,
  Transcript,
  WebMessages,
} from "./schema";

const REQUEST_TIMEOUT_MS = 30_000;
/** An answer's response may wait for a lookup or a read, which have time limits of their own. */
const POST_TIMEOUT_MS = 600_000;

/** A request that failed. Its message is fit to show; `status` is 0 if no response came. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Fires "signed-out" when the server no longer knows the user. */
export const sessionEvents = new EventTarget();

/** What to tell the user about a failure. */
export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function send(method: string, path: string, body?: object, key?: string): Promise<Response> {
  const response = await fetch(path, {
    method,
    signal: AbortSignal.timeout(method === "POST" ? POST_TIMEOUT_MS : REQUEST_TIMEOUT_MS),
    // A question's URL gives both the page and its JSON, and Back must not show one for the other.
    cache: "no-store",
    headers: {
      accept: "application/json",
      "accept-language": currentLanguage().code,
      ...(key && { "idempotency-key": key }),
      ...(body && { "content-type": "application/json" }),
      // A frame needs another kind of cookie.
      ...(IS_FRAMED && { "askback-framed": "true" }),
    },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Refusal(t("web-unreachable"), 0);
  });
  if (response.ok) return response;
  if (response.status === 401) sessionEvents.dispatchEvent(new Event("signed-out"));
  const problem = (await response.json().catch(() => null)) as { detail?: string } | null;
  throw new Refusal(problem?.detail ?? t("web-server-status", { status: response.status }), response.status);
}

async function read<T>(path: string, method = "GET", body?: object): Promise<T> {
  return parse<T>(await (await send(method, path, body)).text());
}

/** Posts a request that may start a call. If its response is lost, the same `subject` can safely be sent again. */
async function sendOnce(path: string, subject: unknown, body: object): Promise<void> {
  const attempt = attemptFor(JSON.stringify([path, subject]), body);
  await send("POST", path, attempt.body, attempt.key).catch((error: Refusal) => {
    // A proxy that has lost askback's response answers with a 5xx of its own.
    if (error.status >= 400 && error.status < 500) noteAnswered();
    throw error;
  });
  noteAnswered();
}

const conversation = (id: string): string => `/api/conversations/${encodeURIComponent(id)}`;
/** What the server needs to read the user's words, and to answer in the page's language. */
const zoneAndLanguage = (): { timezone: string; language: string } => ({
  timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  language: currentLanguage().code,
});

/** A query string. What is empty is left out. */
const query = (values: Record<string, string>): string =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
const records = (tool: string): string => `/api/tools/${encodeURIComponent(tool)}/records`;

/** Where a tool's records are downloaded from. */
export const recordsFile = (tool: string, wanted: { search: string; format: "csv" | "json" }): string =>
  `${records(tool)}/download?${query(wanted)}`;

/** Where the audit trail is downloaded from. */
export const auditFile = (wanted: Record<string, string>): string => `/api/audit/download?${query(wanted)}`;

/** The parts of a `/chat` reply that say where one of the user's own calls stands. */
export interface CallReply {
  status: Status | "pending" | "page" | "form" | "follow_up";
  message: string;
  call_id: string;
  question_id?: string;
  expires_at?: string;
  download_url?: string;
}

const inbox = (id: string): string => `/api/inbox/${encodeURIComponent(id)}`;
const ownCall = (id: string): string => `/api/calls/${encodeURIComponent(id)}`;
const waiver = (tool: string): string => `/api/waivers/${encodeURIComponent(tool)}`;

export const api = {
  messages: (language: string) => read<WebMessages>(`/assets/${encodeURIComponent(language)}.json`),
  session: () => read<Session>("/api/session"),
  signInWays: () => read<SignInWays>("/api/sign-in"),
  signIn: (token: string) => send("POST", "/api/session", { token }),
  signOut: () => send("DELETE", "/api/session"),
  secrets: () => read<RememberedSecret[]>("/api/secrets"),
  forgetSecret: ({ host, name }: RememberedSecret) =>
    send("DELETE", `/api/secrets?${new URLSearchParams({ host, name }).toString()}`),
  inbox: (before: string) => read<ApprovalRequest[]>(`/api/inbox?${query({ before })}`),
  inboxCount: () => read<InboxCount>("/api/inbox/count"),
  approvalRequest: (id: string) => read<ApprovalRequest>(inbox(id)),
  decide: (id: string, decision: ApproverVerdict, comment: string) =>
    read<DecisionReply>(inbox(id), "POST", { decision, comment }),
  ownCalls: () => read<CallReply[]>("/api/calls"),
  ownCall: (id: string) => read<CallReply>(ownCall(id)),
  withdraw: (id: string) => read<CallReply>(ownCall(id), "DELETE"),
  audit: (wanted: Record<string, string>) => read<AuditPage>(`/api/audit?${query(wanted)}`),
  failingNotifications: () => read<FailingNotification[]>("/api/notifications"),
  waivers: () => read<Waivable[]>("/api/waivers"),
  waive: (tool: string, version: string) => send("PUT", waiver(tool), { version }),
  endWaiver: (tool: string) => send("DELETE", waiver(tool)),
  tools: () => read<ToolSummary[]>("/api/tools"),
  toolset: () => read<ToolsetState>("/api/toolset"),
  records: (tool: string, wanted: { search: string; after: string }) =>
    read<RecordTable>(`${records(tool)}/table?${query(wanted)}`),
  insights: (filters: { days?: string; tool?: string }) => read<Report>(`/api/insights?${query(filters)}`),
  thresholds: (filters: { days: string; tool: string }) =>
    read<ThresholdAdvice[]>(`/api/insights/thresholds?${query(filters)}`),
  conversations: () => read<Conversation[]>("/api/conversations"),
  create: () => read<Conversation>("/api/conversations", "POST", {}),
  remove: (id: string) => send("DELETE", conversation(id)),
  transcript: (id: string, after: number) => read<Transcript>(`${conversation(id)}?after=${after}`),
  events: (id: string, after: number) => new EventSource(`${conversation(id)}/events?after=${after}`),
  say: (id: string, text: string, prefer: Preference, content?: object) =>
    sendOnce(`${conversation(id)}/messages`, text, { text, content, prefer, ...zoneAndLanguage() }),
  call: (id: string, tool: string, values: object, prefer: Preference) =>
    sendOnce(`${conversation(id)}/calls`, [tool, values], { tool, arguments: values, prefer, ...zoneAndLanguage() }),
  accept: (id: string, question: string, content: object) =>
    send("POST", `${conversation(id)}/answers`, { question_id: question, action: "accept", content }),
  decline: (id: string, question: string) =>
    send("POST", `${conversation(id)}/answers`, { question_id: question, action: "decline", content: {} }),
  stop: (id: string) => send("POST", `${conversation(id)}/stop`, {}),
  retry: (id: string) => send("POST", `${conversation(id)}/retry`, {}),
  page: (path: string) => read<PageView>(path),
  answerPage: (path: string, question: string, action: Action, content: object) =>
    read<PageView>(path, "POST", { question_id: question, action, content }),
};
