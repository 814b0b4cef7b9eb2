// Signing in to an MCP server by OAuth, at a real provider that askback finds and registers with by itself.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Provider from "oidc-provider";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { newPage, textOf } from "../support/browser.ts";
import { CONNECTIONS, connect } from "../support/mcp.ts";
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

/** That server as a source, for two users. */
async function startAsSource() {
  const { remote, issuer, folder } = await start();
  writeFileSync(join(folder, "tools.yaml"), JSON.stringify({ sources: [{ mcp: { url: remote.url }, auth: { oauth: {} } }] }));
  const askback = new Askback(["serve", join(folder, "tools.yaml")], { ASKBACK_TOKENS: "first:first-token,second:second-token" });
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
  return { remote, ask, signIn };
}

test.each([
  [401, "run out or was revoked"],
  [403, "insufficient scope"],
])("a user whom the server refuses with %i is told so, and keeps nobody else out", async (status, said) => {
  const { remote, ask, signIn } = await startAsSource();
  const usual = remote.intercept;
  remote.intercept = (request, response) => {
    const isRefused = request.headers.authorization && claimsOf(request.headers.authorization).sub === "first";
    return isRefused ? !!response.writeHead(status, { "www-authenticate": "Bearer" }).end() : usual(request, response);
  };
  await signIn("first", "Sign in", said);
  await signIn("second", "Sign in", "You are signed in");
  await expect.poll(() => ask("second", "/api/tools")).toMatchObject([{ name: "send" }]);
});

test("each user of a source has their own connection, and the first to sign in brings its tools", async () => {
  const { remote, ask, signIn } = await startAsSource();
  await signIn("first", "Sign in", "You are signed in");
  await expect.poll(() => ask("second", "/api/tools")).toMatchObject([{ name: "send" }]);
  await signIn("second", "Send", "Done.");
  expect((await ask("first", "/chat", { message: "Send" })).status).toBe("done");
  expect(remote.calls.map((call) => claimsOf(call.authorization).sub)).toEqual(["second", "first"]);
});
