// An MCP server on stdio whose one tool does not say whether it can do harm.
import { createInterface } from "node:readline";

const results = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "bell", version: "1" } },
  "tools/list": { tools: [{ name: "ring_bell", description: "Ring the bell.", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: "The bell has rung." }] },
};

for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "No such method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
