// Connects the official client to askback over a given transport, in a given version.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/client";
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
  { transport, version }: Connection,
  answer?: (form: ElicitRequestFormParams) => ElicitResult,
): Promise<Client> {
  const pinned = version < "2026" ? { supportedProtocolVersions: [version] } : { versionNegotiation: { mode: { pin: version } } };
  const capabilities = answer ? { elicitation: {} } : {};
  const client = new Client({ name: "askback-tests", version: "0" }, { capabilities, ...pinned });
  if (answer) client.setRequestHandler("elicitation/create", ({ params }) => answer(params as ElicitRequestFormParams));
  await client.connect(
    transport === "stdio"
      ? new StdioClientTransport({ command: BINARY, args: [...askback.args, "--stdio"], env: askback.env })
      : new StreamableHTTPClientTransport(new URL("/mcp", await askback.listen()), {
          requestInit: { headers: { Authorization: `Bearer ${TOKEN}` } },
        }),
  );
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(version);
  return client;
}
