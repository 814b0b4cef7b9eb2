// Chromium signs in through a real OpenID Connect provider, and inside another site's page.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { Askback, BINARY, TOKEN } from "../support/askback.ts";
import { countOf, expectAccessible, newPage, PHONE, textOf } from "../support/browser.ts";
import { Chat, openChat } from "../support/chat.ts";
import { BUTTON, Company, logIn } from "../support/company.ts";
import { giveSecret, Guarded, INVOICE, linkIn, OTHER_TOKEN, SECRET } from "../support/guarded.ts";
import { signIn } from "../support/oauth.ts";
import { serve } from "../support/serve.ts";

async function openSignIn(path = "/"): Promise<Chat> {
  const askback = new Askback(["demo"]);
  const company = await new Company().start(askback);
  const page = await newPage([askback.url, company.url]);
  await page.goto(askback.url + path);
  await page.getByRole("link", { name: BUTTON }).waitFor();
  return new Chat(page, askback);
}

test("a company's user signs in to the chat, acts as themselves, and comes back to their conversation", async () => {
  const chat = await openSignIn();
  const { page, askback } = chat;
  await expectAccessible(page, "company-sign-in");
  await logIn(page, "buyer");
  await chat.say('Add a vendor named "Tilbury"');
  await expect.poll(() => askback.records("create_vendor")).toMatchObject([{ _user: "oidc:buyer" }]);
  await textOf(page.getByRole("complementary")).toContain("buyer@company.example");
  await expectAccessible(page, "company-chat");

  const conversation = page.url();
  await page.context().clearCookies();
  await page.reload();
  await logIn(page, "buyer");
  await textOf(chat.log).toContain("Tilbury");
  expect(page.url()).toBe(conversation);
});

test("signing out ends the session, and not only the cookie", async () => {
  const chat = await openSignIn();
  await logIn(chat.page, "buyer");
  await chat.composer.waitFor();
  const cookies = await chat.page.context().cookies();
  await chat.button("Sign out").click();
  await chat.page.getByRole("link", { name: BUTTON }).waitFor();
  await chat.page.context().addCookies(cookies);
  expect((await chat.page.request.get(`${chat.askback.url}/api/session`)).status()).toBe(401);
});

test("someone who cancels at the provider is told so, and can use a token instead", async () => {
  const chat = await openSignIn();
  const { page, askback } = chat;
  await page.getByRole("link", { name: BUTTON }).click();
  await chat.button("Cancel").click();
  await textOf(page.getByRole("alert")).toContain("You were not signed in");
  await page.getByText("Use a token instead").click();
  await expectAccessible(page, "company-refused");
  await page.getByLabel("Token").fill(addToken(askback, "buyer"));
  await chat.button("Sign in").click();
  await chat.composer.waitFor();
});

test("the page of a client's question opens to the same user of the provider, and to no other", async () => {
  const guarded = await new Guarded().start();
  const { askback } = guarded;
  const company = await new Company().start(askback);
  const client = await (await signIn(askback, company, "buyer")).connect();
  const link = linkIn(await client.callTool(INVOICE));
  const page = await newPage([askback.url, company.url], PHONE);
  await page.goto(link);
  await page.getByRole("link", { name: BUTTON }).waitFor();
  await expectAccessible(page, "company-page");
  await logIn(page, "another");
  await page.getByRole("heading", { name: "There is no such question" }).waitFor();
  await logIn(page, "buyer", "Sign in with another account");
  await giveSecret(page);
  expect(page.url()).toBe(link);
  guarded.expectContained({});
});

test("after signing out, someone else can sign in at the company's provider", async () => {
  const chat = await openSignIn();
  await logIn(chat.page, "buyer");
  await chat.button("Sign out").click();
  await logIn(chat.page, "another", "Sign in with another account");
  await textOf(chat.page.getByRole("complementary")).toContain("another@company.example");
});

test("the next person on a tab doesn't see unsent text, though the sign-out was in another tab", async () => {
  const chat = await openChat(new Askback(["demo"], { ASKBACK_TOKENS: `tester:${TOKEN},other:${OTHER_TOKEN}` }));
  await chat.composer.fill("Half a private thought");
  await (await chat.newTab()).button("Sign out").click();
  await chat.page.getByLabel("Token").fill(OTHER_TOKEN);
  await chat.button("Sign in").click();
  await textOf(chat.page.getByRole("complementary")).toContain("other");
  expect(await chat.composer.inputValue()).toBe("");
});

test("someone whose session ran out finds their own unsent text again", async () => {
  const chat = await openChat();
  await chat.composer.fill("Half a thought");
  await chat.page.context().clearCookies();
  await chat.page.reload();
  await chat.page.getByLabel("Token").fill(TOKEN);
  await chat.button("Sign in").click();
  expect(await chat.composer.inputValue()).toBe("Half a thought");
});

test("a used link tells someone who is signed in that they still are who they were", async () => {
  const chat = await openChat();
  await chat.page.goto(`${chat.askback.url}/sign-in?code=spent`);
  await textOf(chat.page.getByRole("alert")).toBe(
    "That link has been used or has expired. You are still signed in as tester.",
  );
});

function addToken(askback: Askback, ...args: string[]): string {
  return execFileSync(BINARY, ["token", "add", ...args], { env: askback.env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A page of another site, which askback allows. `localhost` and 127.0.0.1 are two sites to a browser. */
async function embed(framed: (askback: Askback) => Promise<string>) {
  let source = "";
  const portal = await serve((_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<link rel="icon" href="data:,"><iframe src="${source}" width="1100" height="650"></iframe>`),
  ).then((url) => url.replace("127.0.0.1", "localhost"));
  const guarded = await new Guarded().start({ ASKBACK_ALLOW_ORIGINS: portal });
  const page = await newPage([await guarded.askback.listen(), portal]);
  source = await framed(guarded.askback);
  await page.addInitScript(
    `heard = []; addEventListener("message", ({ origin, data }) => heard.push({ origin, data }))`,
  );
  await page.goto(portal);
  return { guarded, page, frame: page.frameLocator("iframe"), heard: () => page.evaluate("heard") };
}

async function serviceLink(askback: Askback): Promise<string> {
  const headers = { authorization: `Bearer ${addToken(askback, "portal", "--service")}`, "askback-user": "buyer" };
  return (await (await fetch(`${askback.url}/api/sign-in-links`, { method: "POST", headers })).json()).url;
}

test("with embed=1 there is no sidebar or logo, and the site hears once of each ending, with no value", async () => {
  const { guarded, frame, heard } = await embed(async (askback) => `${await serviceLink(askback)}&embed=1`);
  const composer = frame.getByRole("textbox", { name: "Message", exact: true });
  await composer.fill('Fetch the invoice number "INV-204"');
  await countOf(frame.locator("aside, .logo")).toBe(0);
  await composer.press("Enter");
  await frame.getByRole("link", { name: "Open the secure page" }).click();
  await frame.getByRole("textbox", { name: "Billing key" }).fill(SECRET);
  await countOf(frame.locator(".logo")).toBe(0);
  await frame.getByRole("button", { name: "Submit" }).click();
  await frame.getByRole("heading", { name: "Done" }).waitFor();
  await frame.getByRole("button", { name: "Back to the chat" }).click();
  await textOf(frame.getByRole("log")).toContain("Fetched INV-204");
  await composer.fill("Book a room");
  await composer.press("Enter");
  await frame.getByRole("button", { name: "Decline" }).click();

  const ending = (tool: string, status: string) => ({
    origin: guarded.askback.url,
    data: { type: "askback:call-ended", call_id: expect.any(String), tool, status },
  });
  await expect.poll(heard).toEqual([ending("fetch_invoice", "done"), ending("book_room", "declined")]);
});

test("a service frames the chat for its user, who gives a secret without leaving the frame", async () => {
  const { guarded, frame, heard } = await embed(serviceLink);
  await frame.getByRole("textbox", { name: "Message", exact: true }).fill('Fetch the invoice number "INV-204"');
  await frame.getByRole("button", { name: "Send" }).click();
  await frame.getByRole("link", { name: "Open the secure page" }).click();
  await frame.getByRole("textbox", { name: "Billing key" }).fill(SECRET);
  await frame.getByRole("button", { name: "Submit" }).click();
  await frame.getByRole("heading", { name: "Done" }).waitFor();
  await frame.getByRole("button", { name: "Back to the chat" }).click();
  await textOf(frame.getByRole("log")).toContain("Fetched INV-204");
  expect(await heard()).toEqual([]);
  guarded.expectContained({});
});

test("in another site's page a token signs the frame in, and that page can call the API", async () => {
  const { guarded, page, frame } = await embed(async (askback) => askback.url);
  await frame.getByLabel("Token").fill(TOKEN);
  await frame.getByRole("button", { name: "Sign in" }).click();
  await frame.getByRole("textbox", { name: "Message", exact: true }).waitFor();
  const session = await page.evaluate(
    async ([url, token]) =>
      (await fetch(`${url}/api/session`, { headers: { authorization: `Bearer ${token}` } })).json(),
    [guarded.askback.url, TOKEN],
  );
  expect(session).toMatchObject({ user: "tester" });
});
