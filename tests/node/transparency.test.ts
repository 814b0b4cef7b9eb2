// The official servers, called directly and through `askback wrap`. A client gets the same, but for what docs/wrap.md lists.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { Askback } from "./support/askback.ts";
import { CONNECTIONS, connect } from "./support/mcp.ts";

const entity = { name: "Acme", entityType: "company", observations: ["Sells anvils"] };
const CALLS = {
  everything: () => [
    ["echo", { message: "Hello", unnamed: 1 }],
    ["get-sum", { a: 2, b: 3.5 }],
    ["get-tiny-image", {}],
    ["get-annotated-message", { messageType: "error", includeImage: true }],
    ["get-resource-links", { count: 2 }],
    ["get-structured-content", { location: "Chicago" }],
  ],
  filesystem: (folder) => [
    ["write_file", { path: join(folder, "a.txt"), content: "One\nTwo\n" }],
    ["edit_file", { path: join(folder, "a.txt"), edits: [{ oldText: "Two", newText: "" }] }],
    ["read_text_file", { path: join(folder, "a.txt"), head: 1 }],
    ["read_multiple_files", { paths: [join(folder, "a.txt")] }],
    ["read_media_file", { path: join(folder, "dot.png") }],
    ["read_text_file", { path: join(folder, "absent.txt") }],
    ["directory_tree", { path: folder }],
    ["search_files", { path: folder, pattern: "*.txt" }],
  ],
  memory: () => [
    ["create_entities", { entities: [entity, { ...entity, name: "Globex", observations: [] }] }],
    ["create_relations", { relations: [{ from: "Acme", to: "Globex", relationType: "supplies" }] }],
    ["add_observations", { observations: [{ entityName: "Nobody", contents: ["x"] }] }],
    ["search_nodes", { query: "anvils" }],
    ["read_graph", {}],
    ["delete_entities", { entityNames: ["Acme", "Globex"] }],
  ],
};

/** A listed tool, less what the manual says may differ. */
function comparable({ outputSchema, execution, inputSchema, ...rest }) {
  const { user_message, continuation, ...properties } = inputSchema.properties ?? {};
  void [outputSchema, execution, user_message, continuation];
  return { ...rest, inputSchema: { ...inputSchema, properties } };
}

/** A result, less what a version of MCP adds to all of them. */
function content({ resultType, _meta, ...rest }) {
  void resultType;
  return { ...rest, _meta: Object.entries(_meta ?? {}).filter(([key]) => !key.startsWith("io.modelcontextprotocol/")) };
}

describe.each([CONNECTIONS[1], CONNECTIONS[5]])("$version over $transport", (connection) => {
  test.each(Object.keys(CALLS))("%s lists the same tools and gives the same results", async (server) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "askback-wrap-")));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "dot.png"), Buffer.from("89504e470d0a1a0a", "hex"));
    const script = join(import.meta.dirname, `node_modules/@modelcontextprotocol/server-${server}/dist/index.js`);
    const args = server === "filesystem" ? [script, folder] : [script];
    const env = { MEMORY_FILE_PATH: join(tmpdir(), `${folder.split("/").at(-1)}.jsonl`) };
    onTestFinished(() => rmSync(env.MEMORY_FILE_PATH, { force: true }));

    const direct = new Client({ name: "askback-tests", version: "0" }, { capabilities: { elicitation: { form: {} } } });
    await direct.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
    onTestFinished(() => direct.close());
    const approve = () => ({ action: "accept", content: { confirm: true } }) as const;
    const wrapped = await connect(new Askback(["wrap", process.execPath, ...args], env), connection, approve);

    const results = async (client) => {
      const all = [];
      for (const [name, given] of CALLS[server](folder)) all.push(content(await client.callTool({ name, arguments: given })));
      return all;
    };
    const expected = await results(direct);
    expect(await results(wrapped)).toEqual(expected);
    const tools = (await direct.listTools()).tools.filter((tool) => tool.execution?.taskSupport !== "required");
    expect((await wrapped.listTools()).tools.map(comparable)).toEqual(tools.map(comparable));
  });
});
