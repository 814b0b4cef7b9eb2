// The official client signs in through a real OpenID Connect provider.
import { Client } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { Askback, TOOLS } from "./support/askback.ts";
import { Company } from "./support/company.ts";
import { pinnedTo } from "./support/mcp.ts";
import { signIn } from "./support/oauth.ts";

async function start() {
  const askback = new Askback(["serve", TOOLS]);
  const company = await new Company().start(askback);
  const newToken = async () => (await signIn(askback, company, "buyer")).token;
  const session = async (token: string) =>
    (await fetch(`${askback.url}/api/session`, { headers: { authorization: `Bearer ${token}` } })).json();
  return { askback, company, newToken, session };
}

const refusal = (reason: string) => ({ status: 401, detail: expect.stringContaining(reason) });

test.each(["2025-11-25", "2026-07-28"])("in %s it finds the provider, signs in and answers a form", async (version) => {
  const { askback, company } = await start();
  const client = new Client(
    { name: "askback-tests", version: "0" },
    { capabilities: { elicitation: {} }, ...pinnedTo(version) },
  );
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { seats: 4 } }));
  await (await signIn(askback, company, "buyer")).connect(client);
  await client.callTool({ name: "book_room", arguments: { room: "Loft" } });
  expect(askback.records("book_room")).toMatchObject([{ room: "Loft", seats: 4, _user: "oidc:buyer" }]);
});

test("the provider's token is refused once it has expired", async () => {
  const { company, newToken, session } = await start();
  company.access.accessTokenTTL = 1;
  const token = await newToken();
  await expect.poll(() => session(token)).toMatchObject(refusal("expired"));
});

test("the provider's token for another audience is refused", async () => {
  const { company, newToken, session } = await start();
  company.access.audience = "another-api";
  expect(await session(await newToken())).toMatchObject(refusal("another audience"));
});

test("the provider's token is refused with its signature taken off, or its user changed", async () => {
  const { newToken, session } = await start();
  const [header, claims, signature] = (await newToken()).split(".");
  const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const changed = encode({ ...JSON.parse(Buffer.from(claims, "base64url").toString()), sub: "another" });
  expect(await session(`${encode({ alg: "none" })}.${claims}.`)).toMatchObject(refusal("not a signed JWT"));
  expect(await session(`${header}.${changed}.${signature}`)).toMatchObject(refusal("signature"));
});

test("when the provider changes its key, new tokens pass and those of the old key don't", async () => {
  const { company, newToken, session } = await start();
  const [used, unused] = [await newToken(), await newToken()];
  expect(await session(used)).toMatchObject({ user: "oidc:buyer" });
  company.rotateKey();
  expect(await session(await newToken())).toMatchObject({ user: "oidc:buyer" });
  expect(await session(unused)).toMatchObject(refusal("signature"));
});
