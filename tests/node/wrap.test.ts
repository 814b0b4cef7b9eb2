// `askback wrap` over the official filesystem and "everything" servers.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { Askback, TOKEN } from "./support/askback.ts";
import { CONNECTIONS, connect } from "./support/mcp.ts";

const script = (name) => join(import.meta.dirname, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const wrap = (name, ...args) => new Askback(["wrap", process.execPath, script(name), ...args]);
const accept = (content) => ({ action: "accept", content });
const text = (result) => result.content.map((block) => block.text).join("\n");

function folder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "askback-notes-")));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

async function unwrapped(name) {
  const client = new Client({ name: "askback-tests", version: "0" }, { capabilities: { elicitation: { form: {} } } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [script(name)], stderr: "ignore" }));
  onTestFinished(() => client.close());
  return client;
}

describe.each(CONNECTIONS)("$version over $transport", (connection) => {
  test("a missing argument is asked for, and a destructive call runs only once it is approved", async () => {
    const path = join(folder(), "note.txt");
    const answers = [accept({ path }), accept({ confirm: false }), accept({ confirm: true })];
    const client = await connect(wrap("filesystem", resolve(path, "..")), connection, () => {
      expect(existsSync(path)).toBe(false);
      return answers.shift();
    });
    const { tools } = await client.listTools();
    const write = tools.find((tool) => tool.name === "write_file");
    expect(write).toMatchObject({
      inputSchema: { required: ["path", "content"] },
      annotations: { destructiveHint: true },
    });
    expect(write.outputSchema).toBeUndefined();

    const declined = await client.callTool({ name: "write_file", arguments: { content: "Milk" } });
    expect(declined).toMatchObject({ isError: true, structuredContent: { status: "declined" } });
    await client.callTool({ name: "write_file", arguments: { path, content: "Milk" } });
    expect([answers, readFileSync(path, "utf8")]).toEqual([[], "Milk"]);
    expect(text(await client.callTool({ name: "read_text_file", arguments: { path } }))).toBe("Milk");
  });

  test("tools, resources, prompts and completions are the server's own", async () => {
    const [client, direct] = await Promise.all([connect(wrap("everything"), connection), unwrapped("everything")]);
    const names = async (from) => (await from.listTools()).tools.map((tool) => tool.name);
    const needsTasks = (tool) => tool.execution?.taskSupport === "required";
    const callable = (await direct.listTools()).tools.filter((tool) => !needsTasks(tool)).map((tool) => tool.name);
    await expect.poll(async () => names(client)).toEqual(callable);
    const { resources } = await direct.listResources();
    const argument = { name: "department", value: "E" };
    for (const ask of [
      async (from) => (await from.listResources()).resources,
      async (from) => (await from.listResourceTemplates()).resourceTemplates,
      async (from) => (await from.readResource({ uri: resources[0].uri })).contents,
      async (from) => (await from.listPrompts()).prompts,
      async (from) => (await from.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } })).messages,
      async (from) => (await from.complete({ ref: { type: "ref/prompt", name: "completable-prompt" }, argument })).completion,
      async (from) => (await from.callTool({ name: "get-tiny-image", arguments: {} })).content,
      async (from) => (await from.callTool({ name: "get-annotated-message", arguments: { messageType: "error" } })).content,
    ]) {
      expect(await ask(client)).toEqual(await ask(direct));
    }
  });

  test("the server's own question and its progress reach the client", async () => {
    const forms = [];
    const client = await connect(wrap("everything"), connection, (form) => {
      forms.push(form);
      return accept({ name: "Rowan" });
    });
    expect(text(await client.callTool({ name: "trigger-elicitation-request", arguments: {} }))).toContain("Rowan");
    expect(forms).toMatchObject([{ requestedSchema: { required: ["name"] } }]);

    const reports = [];
    const slow = { name: "trigger-long-running-operation", arguments: { duration: 1, steps: 4 } };
    await client.callTool(slow, { onprogress: (report) => reports.push(report) });
    expect(reports).toContainEqual(expect.objectContaining({ progress: 2, total: 4 }));
  });
});

test("a client with no forms answers the server's own question in words", async () => {
  const client = await connect(wrap("everything"), CONNECTIONS[1]);
  const name = "trigger-elicitation-request";
  let result = await client.callTool({ name, arguments: {} });
  for (let round = 0; round < 20 && result.structuredContent?.status === "follow_up"; round++) {
    const { continuation } = result.structuredContent;
    result = await client.callTool({ name, arguments: { continuation, user_message: round ? "skip" : "Rowan" } });
  }
  expect(text(result)).toContain("Rowan");
});

test("a server at a URL that speaks only the 2025 versions has its question relayed", async () => {
  const inner = await new Askback(["demo"]).listen();
  const older = createServer((asked, reply) => {
    const { url, method, headers } = asked;
    if (headers["mcp-method"] === "server/discover") return reply.writeHead(400).end();
    const onward = request(inner + url, { method, headers }, (answer) => {
      reply.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(reply);
    });
    asked.pipe(onward).on("error", () => reply.destroy());
  }).listen(0, "127.0.0.1");
  await once(older, "listening");
  onTestFinished(() => older.close().closeAllConnections());
  const env = { ASKBACK_UPSTREAM_HEADER: `Authorization: Bearer ${TOKEN}` };
  const wrapper = new Askback(["wrap", `http://127.0.0.1:${older.address().port}/mcp`], env);
  const client = await connect(wrapper, CONNECTIONS[2], (form) => {
    return accept({ [Object.keys(form.requestedSchema.properties)[0]]: "Green" });
  });
  const question = { question: "Which colour?", options: ["Red", "Green"] };
  expect(text(await client.callTool({ name: "ask_user_question", arguments: question }))).toContain("Green");
});

test("an empty text is written as it is, and the server's error stays an error", async () => {
  const path = join(folder(), "note.txt");
  writeFileSync(path, "Milk");
  const client = await connect(wrap("filesystem", resolve(path, "..")), CONNECTIONS[1], () => accept({ confirm: true }));
  await client.callTool({ name: "write_file", arguments: { path, content: "" } });
  expect(readFileSync(path, "utf8")).toBe("");
  const absent = await client.callTool({ name: "read_text_file", arguments: { path: `${path}.old` } });
  expect([absent.isError, text(absent)]).toEqual([true, expect.stringContaining("ENOENT")]);
});

test("the example asks for the note's name in its own words", async () => {
  const notes = folder();
  const example = resolve(import.meta.dirname, "../../examples/wrapped-server/tools.yaml");
  // From this folder `npx` finds the server that is installed here.
  const env = { NOTES_FOLDER: notes, PATH: process.env.PATH, HOME: folder(), npm_config_offline: "true" };
  const client = await connect(new Askback(["serve", example], env), CONNECTIONS[4]);
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name).sort()).toEqual(["list_directory", "read_text_file", "write_file"]);
  expect(tools.find((tool) => tool.name === "write_file").inputSchema.required).toEqual(["content"]);
  const asked = await client.callTool({ name: "write_file", arguments: { content: "Milk" } });
  expect(text(asked)).toContain("What should the note be called?");
});
