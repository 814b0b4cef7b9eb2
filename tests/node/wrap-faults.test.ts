// `askback wrap` over servers that use more of MCP, restart, refuse or hang.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Askback, BINARY } from "./support/askback.ts";
import { CONNECTIONS, connect, connectWith } from "./support/mcp.ts";
import { RemoteServer, tool } from "./support/remote.ts";
import { freePort, serve } from "./support/serve.ts";

const EVERYTHING = join(import.meta.dirname, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const text = (result) => result.content.map((block) => block.text).join("\n");
const names = async (client) => (await client.listTools()).tools.map(({ name }) => name);

test.each([CONNECTIONS[1], CONNECTIONS[5]])("`_meta` passes both ways in $version", async (connection) => {
  const _meta = { ui: { resourceUri: "ui://remote/chart" } };
  const onlyForApps = tool("redraw", { _meta: { ui: { visibility: ["app"] } } });
  const remote = await new RemoteServer([tool("chart", { _meta }), onlyForApps, tool("study", { execution: { taskSupport: "required" } })]).start();
  remote.result = { content: [], _meta: { points: 3 } };
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const { client } = await connectWith(new Askback(["wrap", remote.url]), connection, { extensions });
  expect((await client.listTools()).tools.slice(0, 2)).toMatchObject([{ _meta }, onlyForApps]);
  const sent = { traceparent: "00-ab-cd-01", "askback/user": { id: "boss" } };
  expect((await client.callTool({ name: "chart", arguments: {}, _meta: sent }))._meta).toMatchObject({ points: 3 });
  expect(remote.calls[0]._meta).toMatchObject({ traceparent: sent.traceparent });
  expect(remote.calls[0]._meta).not.toHaveProperty("askback/user");
  expect(await names(await connect(new Askback(["wrap", remote.url]), connection))).toEqual(["chart"]);
});

test("arguments that a `oneOf` or an open schema allows are passed on, and no others", async () => {
  const properties = { title: { type: "string" }, style: { type: "object", properties: { bold: { type: "boolean" } } } };
  const alternatives = [{ properties: { id: { type: "integer" } } }, { properties: { email: { type: "string" } } }];
  const remote = await new RemoteServer([
    tool("either", { inputSchema: { type: "object", oneOf: alternatives } }),
    tool("open", { inputSchema: { type: "object", properties, additionalProperties: true } }),
    tool("closed", { inputSchema: { type: "object", properties, additionalProperties: false } }),
  ]).start();
  const client = await connect(new Askback(["wrap", remote.url]), CONNECTIONS[1]);
  const open = { title: "A", colour: null, style: { bold: true, size: 2 } };
  await client.callTool({ name: "either", arguments: { id: 7 } });
  await client.callTool({ name: "open", arguments: open });
  expect((await client.callTool({ name: "closed", arguments: { colour: "red" } })).isError).toBe(true);
  expect(remote.calls.map((call) => call.arguments)).toEqual([{ id: 7 }, open]);
});

test.each([401, 403, 429])("a call that is refused with %i has failed, and is not in doubt", async (status) => {
  const remote = await new RemoteServer([tool("send")]).start();
  const client = await connect(new Askback(["wrap", remote.url]), CONNECTIONS[1]);
  remote.intercept = (_, response, message) => message?.method === "tools/call" && !!response.writeHead(status).end();
  expect((await client.callTool({ name: "send", arguments: {} })).structuredContent).toMatchObject({ status: "failed" });
});

test("after `server-everything` restarts at its URL, the next call works", async () => {
  const port = await freePort();
  const start = async () => {
    const child = spawn(process.execPath, [EVERYTHING, "streamableHttp"], { env: { PORT: String(port) }, stdio: ["ignore", "ignore", "pipe"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    let said = "";
    child.stderr.on("data", (chunk) => (said += chunk));
    await expect.poll(() => said).toContain("listening");
    return child;
  };
  const first = await start();
  const client = await connect(new Askback(["wrap", `http://127.0.0.1:${port}/mcp`]), CONNECTIONS[1]);
  expect(await names(client)).not.toContain("simulate-research-query");
  first.kill("SIGKILL");
  await once(first, "exit");
  await start();
  expect(text(await client.callTool({ name: "echo", arguments: { message: "Again" } }))).toBe("Echo: Again");
});

test("a hung server gets a new connection although calls overlap", async () => {
  const remote = await new RemoteServer([tool("send")]).start();
  const client = await connect(new Askback(["wrap", remote.url], { ASKBACK_UPSTREAM_TIMEOUT: "2" }), CONNECTIONS[1]);
  let isHung = true;
  remote.intercept = (_, __, message) => (isHung &&= message?.method !== "initialize") && message?.method !== "server/discover";
  let number = 0;
  const overlapping = setInterval(() => client.callTool({ name: "send", arguments: { number: number++ } }).catch(() => {}), 500);
  onTestFinished(() => clearInterval(overlapping));
  await expect.poll(() => remote.calls.length, { timeout: 30_000 }).toBeGreaterThan(0);
});

test("a server of the old HTTP+SSE transport is named as one", async () => {
  const url = await serve((request, response) => {
    if (request.method !== "GET") return void response.writeHead(405).end();
    response.writeHead(200, { "content-type": "text/event-stream" }).write("event: endpoint\ndata: /messages\n\n");
  });
  const { env } = new Askback([]);
  await expect(promisify(execFile)(BINARY, ["wrap", `${url}/sse`], { env })).rejects.toThrow("old HTTP+SSE transport");
});

test("a backend with a private authority's certificate is named as that, and works once the authority is", async () => {
  const folder = mkdtempSync(join(tmpdir(), "askback-tls-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const make = (name: string, ...more: string[]) => {
    const own = ["-keyout", `${name}.key`, "-out", `${name}.pem`, "-subj", `/CN=${name}`];
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...own, ...more], { cwd: folder, stdio: "ignore" });
  };
  make("authority");
  const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  make("backend", "-CA", "authority.pem", "-CAkey", "authority.key", ...extensions);
  const [key, cert] = ["key", "pem"].map((ending) => readFileSync(join(folder, `backend.${ending}`)));
  const backend = createServer({ key, cert }, (_, response) => response.end("Reached.")).listen(0, "127.0.0.1");
  await once(backend, "listening");
  onTestFinished(() => backend.close().closeAllConnections());
  const request = { method: "GET", url: `https://127.0.0.1:${(backend.address() as AddressInfo).port}/` };
  writeFileSync(join(folder, "tools.yaml"), JSON.stringify([{ name: "look", type: "http", request }]));
  const look = async (env) => {
    const client = await connect(new Askback(["serve", join(folder, "tools.yaml")], env), CONNECTIONS[1]);
    return text(await client.callTool({ name: "look", arguments: {} }));
  };
  expect(await look({})).toContain("certificate is not trusted");
  expect(await look({ SSL_CERT_FILE: join(folder, "authority.pem") })).toBe("Reached.");
});
