// Connects the official client to askback over a given transport, in a given version.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type {
  ClientCapabilities,
  ClientOptions,
  ElicitRequestFormParams,
  ElicitRequestParams,
  ElicitResult,
  Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { type Askback, BINARY, TOKEN } from "./askback.ts";

export type Connection = { transport: string; version: string };

export const CONNECTIONS: Connection[] = ["stdio", "http"].flatMap((transport) =>
  ["2025-06-18", "2025-11-25", "2026-07-28"].map((version) => ({ transport, version })),
);

/** The client declares forms only if it is given a way to answer them. */
export async function connect(
  askback: Askback,
  connection: Connection,
  answer?: (form: ElicitRequestFormParams) => ElicitResult,
): Promise<Client> {
  const handler = answer && ((params: ElicitRequestParams) => answer(params as ElicitRequestFormParams));
  return (await connectWith(askback, connection, answer ? { elicitation: {} } : {}, handler)).client;
}

/** A client that declares `capabilities`, and every message that passes either way once it has connected. */
export async function connectWith(
  askback: Askback,
  { transport, version }: Connection,
  capabilities: ClientCapabilities,
  answer?: (params: ElicitRequestParams) => ElicitResult | Promise<ElicitResult>,
): Promise<{ client: Client; traffic: unknown[] }> {
  const client = new Client({ name: "askback-tests", version: "0" }, { capabilities, ...pinnedTo(version) });
  if (answer) client.setRequestHandler("elicitation/create", ({ params }) => answer(params));
  const wire: Transport = transport === "stdio" ? overStdio(askback) : await overHttp(askback);
  await client.connect(wire);
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(version);

  const traffic: unknown[] = [];
  const [send, receive] = [wire.send.bind(wire), wire.onmessage];
  wire.send = (message, options) => {
    traffic.push(message);
    return send(message, options);
  };
  wire.onmessage = (message, extra) => {
    traffic.push(message);
    receive(message, extra);
  };
  return { client, traffic };
}

/** The options of a client that speaks only this version. */
export function pinnedTo(version: string): ClientOptions {
  return version < "2026"
    ? { supportedProtocolVersions: [version] }
    : { versionNegotiation: { mode: { pin: version } } };
}

function overStdio(askback: Askback): Transport {
  const args = [...askback.args, "--stdio"];
  const wire = new StdioClientTransport({ command: BINARY, args, env: askback.env, stderr: "pipe" });
  wire.stderr.on("data", (chunk) => (askback.logs += chunk));
  return wire;
}

async function overHttp(askback: Askback): Promise<Transport> {
  const requestInit = { headers: { Authorization: `Bearer ${TOKEN}` } };
  return new StreamableHTTPClientTransport(new URL("/mcp", await askback.listen()), { requestInit });
}
