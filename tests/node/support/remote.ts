// An MCP server at a URL that a test scripts: what it lists, what it answers, and how it fails.
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { serve } from "./serve.ts";

export interface Message {
  id?: number;
  method: string;
  params: { name: string; arguments: Record<string, unknown>; _meta?: Record<string, unknown> };
}

export class RemoteServer {
  url = "";
  /** Each `tools/call` that it has taken, with its `Authorization`. */
  readonly calls: (Message["params"] & { authorization?: string })[] = [];
  result: object = { content: [{ type: "text", text: "Done." }] };
  /** If this returns true, it has answered in the server's place. */
  intercept: (request: IncomingMessage, response: ServerResponse, message?: Message) => boolean = () => false;

  constructor(readonly tools: object[]) {}

  async start(): Promise<this> {
    const base = await serve(async (request, response) => {
      const message = request.method === "POST" ? ((await json(request)) as Message) : undefined;
      if (this.intercept(request, response, message)) return;
      if (!message) return void response.writeHead(405).end();
      if (message.id === undefined) return void response.writeHead(202).end();
      if (message.method === "tools/call") this.calls.push({ ...message.params, authorization: request.headers.authorization });
      const serverInfo = { name: "remote", version: "1" };
      const result = {
        initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo },
        "tools/list": { tools: this.tools },
        "tools/call": this.result,
      }[message.method];
      const reply = result ? { result } : { error: { code: -32601, message: "No such method" } };
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...reply }));
    });
    this.url = `${base}/mcp`;
    return this;
  }
}

/** A tool that writes, and needs no approval. */
export const tool = (name: string, more: object = {}): object => ({
  name,
  inputSchema: { type: "object" },
  annotations: { destructiveHint: false },
  ...more,
});
