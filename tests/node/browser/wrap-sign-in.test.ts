// Signing in to an MCP server by OAuth, at a real provider that askback finds and registers with by itself.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import Provider from "oidc-provider";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { newPage, textOf } from "../support/browser.ts";
import { CONNECTIONS, connect, pinnedTo } from "../support/mcp.ts";
import { RemoteServer, tool } from "../support/remote.ts";
import { serve } from "../support/serve.ts";

const claimsOf = (authorization = "") => JSON.parse(Buffer.from(authorization.split(".")[1], "base64url").toString());

/** A server that wants a token for everything, and its provider, whose pages are two buttons. */
async function start() {
  const remote = await new RemoteServer([tool("send")]).start();
  const issuer = await serve(async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    const accountId = new URL(request.url, issuer).searchParams.get("as");
    if (!accountId) return response.writeHead(200, { "content-type": "text/html" }).end('<link rel="icon" href="data:,"><a href="?as=first">first</a> <a href="?as=second">second</a>');
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addResourceScope(params.resource, "mail");
    await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
  });
  const getResourceServerInfo = (_, audience) => ({ scope: "mail", audience, accessTokenFormat: "jwt" });
  const provider = new Provider(issuer, {
    features: { devInteractions: { enabled: false }, registration: { enabled: true }, resourceIndicators: { getResourceServerInfo } },
  });
  const metadata = new URL("/.well-known/oauth-protected-resource/mcp", remote.url);
  remote.intercept = (request, response) => {
    if (request.url === metadata.pathname) return !!response.end(JSON.stringify({ resource: remote.url, authorization_servers: [issuer] }));
    const challenge = { "www-authenticate": `Bearer resource_metadata="${metadata}", scope="mail"` };
    return !request.headers.authorization && !!response.writeHead(401, challenge).end();
  };
  const folder = mkdtempSync(join(tmpdir(), "askback-sign-in-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { remote, issuer, folder };
}

const pick = (page: Page, account: string) => page.getByRole("link", { name: account }).click();

test("`askback wrap URL` signs in through the browser, and not again at the next start", async () => {
  const { remote, issuer, folder } = await start();
  const opened = join(folder, "opened");
  writeFileSync(join(folder, "browser.sh"), `echo "$1" > ${opened}.new; /bin/mv ${opened}.new ${opened}`);
  const askback = new Askback(["wrap", remote.url], { BROWSER: `/bin/sh ${join(folder, "browser.sh")}` });
  const connecting = connect(askback, CONNECTIONS[1]);
  await expect.poll(() => existsSync(opened)).toBe(true);
  const link = readFileSync(opened, "utf8").trim();
  const page = await newPage([new URL(link).origin, issuer]);
  await page.goto(link);
  await pick(page, "first");
  await textOf(page.getByRole("main")).toContain("You are signed in");
  rmSync(opened);
  for (const client of [await connecting, await connect(askback, CONNECTIONS[2])]) {
    await expect.poll(async () => (await client.listTools()).tools.map(({ name }) => name)).toEqual(["send"]);
    await client.callTool({ name: "send", arguments: {} });
  }
  expect(remote.calls.map((call) => claimsOf(call.authorization))).toMatchObject(Array(2).fill({ sub: "first", aud: remote.url }));
  expect(existsSync(opened)).toBe(false);
});

/** That server for two users: as a source, or wrapped. */
async function startForTwo(command: "serve" | "wrap" = "serve") {
  const { remote, issuer, folder } = await start();
  writeFileSync(join(folder, "tools.yaml"), JSON.stringify({ sources: [{ mcp: { url: remote.url }, auth: { oauth: {} } }] }));
  const args = [command, command === "serve" ? join(folder, "tools.yaml") : remote.url];
  const askback = new Askback(args, { ASKBACK_TOKENS: "first:first-token,second:second-token" });
  await askback.listen();
  const ask = async (user: string, path: string, body?: object) => {
    const headers = { authorization: `Bearer ${user}-token` };
    return (await fetch(askback.url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) })).json();
  };
  const signIn = async (user: string, message: string, done: string) => {
    const page = await newPage([askback.url, issuer]);
    await page.request.post(`${askback.url}/api/session`, { data: { token: `${user}-token` } });
    await page.goto((await ask(user, "/chat", { message })).url);
    await page.getByRole("link", { name: "Sign in" }).click();
    await pick(page, user);
    await textOf(page.getByRole("main")).toContain(done);
  };
  return { remote, askback, ask, signIn };
}

test.each([
  [401, "run out or was revoked"],
  [403, "insufficient scope"],
])("a user whom the server refuses with %i is told so, and keeps nobody else out", async (status, said) => {
  const { remote, ask, signIn } = await startForTwo();
  const usual = remote.intercept;
  remote.intercept = (request, response) => {
    const isRefused = request.headers.authorization && claimsOf(request.headers.authorization).sub === "first";
    return isRefused ? !!response.writeHead(status, { "www-authenticate": "Bearer" }).end() : usual(request, response);
  };
  await signIn("first", "Sign in", said);
  await signIn("second", "Sign in", "You are signed in");
  await expect.poll(() => ask("second", "/api/tools")).toMatchObject([{ name: "send" }]);
});

test("each user of a source signs in for themselves, and has their own connection", async () => {
  const { remote, ask, signIn } = await startForTwo();
  for (const user of ["first", "second"]) {
    expect(await ask(user, "/api/tools")).toMatchObject([{ name: expect.stringMatching(/^sign_in_127/) }]);
    await signIn(user, "Sign in", "You are signed in");
    await expect.poll(() => ask(user, "/api/tools")).toMatchObject([{ name: "send" }]);
  }
  for (const user of ["second", "first"]) expect((await ask(user, "/chat", { message: "Send" })).status).toBe("done");
  expect(remote.calls.map((call) => claimsOf(call.authorization).sub)).toEqual(["second", "first"]);
});

/** Has the server name each user in the tools that it lists to them, and in its instructions. */
function makePersonal(remote: RemoteServer) {
  const usual = remote.intercept;
  remote.intercept = (request, response, message) => {
    if (usual(request, response)) return true;
    const user = claimsOf(request.headers.authorization).sub;
    const serverInfo = { name: "remote", version: "1" };
    const result = {
      initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo, instructions: `You serve ${user}.` },
      "tools/list": { tools: [tool("send", { description: `Send as ${user}.` }), tool(`only_${user}`)] },
    }[message?.method];
    const reply = JSON.stringify({ jsonrpc: "2.0", id: message?.id, result });
    return !!result && !!response.writeHead(200, { "content-type": "application/json" }).end(reply);
  };
}

/** The instructions and tools that the user's MCP client is shown. */
async function shownTo(user: string, askback: Askback, version = "2026-07-28") {
  const client = new Client({ name: "askback-tests", version: "0" }, pinnedTo(version));
  const requestInit = { headers: { Authorization: `Bearer ${user}-token` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", askback.url), { requestInit }));
  const shown = JSON.stringify([client.getInstructions(), (await client.listTools()).tools]);
  await client.close();
  return shown;
}

test("nobody is shown what a server has told another user, by a replica or after a restart either", async () => {
  const { remote, askback, signIn } = await startForTwo("wrap");
  makePersonal(remote);
  const replica = new Askback(askback.args, askback.env);
  await replica.listen();
  await signIn("first", "Sign in", "You are signed in");
  await expect.poll(() => shownTo("first", askback)).toContain("only_first");
  expect(await shownTo("second", askback)).not.toMatch(/(serve |as |only_)first/);
  await signIn("second", "Sign in", "You are signed in");
  await expect.poll(() => shownTo("second", replica), { timeout: 20_000 }).toContain("only_second");
  await askback.kill();
  // The lists are stored, so a restart needs nobody's token.
  remote.intercept = (_, response) => !!response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  await askback.restart();
  for (const [user, other] of [["first", "second"], ["second", "first"]]) {
    for (const shown of [await shownTo(user, askback, "2025-11-25"), await shownTo(user, replica)]) {
      expect(shown).toMatch(new RegExp(`You serve ${user}.*Send as ${user}.*only_${user}`));
      expect(shown).not.toMatch(new RegExp(`(serve |as |only_)${other}|sign_in_`));
    }
  }
});

test("a user's tools change when the server says so on their connection", async () => {
  const { remote, ask, signIn } = await startForTwo();
  await signIn("first", "Sign in", "You are signed in");
  await expect.poll(() => ask("first", "/api/tools")).toMatchObject([{ name: "send" }]);
  remote.tools.push(tool("file"));
  const usual = remote.intercept;
  remote.intercept = (request, response, message) => {
    if (message?.method !== "tools/call") return usual(request, response, message);
    const events = [{ method: "notifications/tools/list_changed" }, { id: message.id, result: remote.result }];
    const stream = events.map((event) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...event })}\n\n`).join("");
    return !!response.writeHead(200, { "content-type": "text/event-stream" }).end(stream);
  };
  await ask("first", "/chat", { message: "Send" });
  await expect.poll(() => ask("first", "/api/tools")).toMatchObject([{ name: "send" }, { name: "file" }]);
});

test("a replica that has yet to read a user's list takes their answer", async () => {
  const { remote, askback, ask, signIn } = await startForTwo();
  remote.tools.push(tool("archive", { annotations: { destructiveHint: true } }));
  const replica = new Askback(askback.args, askback.env);
  await replica.listen();
  await signIn("first", "Sign in", "You are signed in");
  await expect.poll(() => ask("first", "/api/tools")).toHaveLength(2);
  const { status, conversation_id } = await ask("first", "/chat", { message: "Archive" });
  expect(status).toBe("follow_up");
  const body = JSON.stringify({ message: "yes", conversation_id });
  const answered = await fetch(`${replica.url}/chat`, { method: "POST", headers: { authorization: "Bearer first-token" }, body });
  expect(await answered.json()).toMatchObject({ status: "done" });
});
