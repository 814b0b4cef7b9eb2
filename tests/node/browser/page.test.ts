// The secure page, reached from an MCP client.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { BINARY, TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, expectFocus, PHONE, textOf } from "../support/browser.ts";
import { giveSecret, Guarded, heldBy, INVOICE, keyField, linkIn } from "../support/guarded.ts";
import { OTHER_TOKEN, PAYMENT, SECRET, visit } from "../support/guarded.ts";
import { connectWith } from "../support/mcp.ts";

/** A client with no capabilities makes a call, and gets a link. */
async function ask(call: { name: string; arguments: Record<string, unknown> }, transport = "http") {
  const guarded = await new Guarded().start();
  const { client, traffic } = await connectWith(guarded.askback, { transport, version: "2025-06-18" }, {});
  const asked = await client.callTool(call);
  const { continuation } = asked.structuredContent as { continuation: string };
  const resume = () => client.callTool({ name: call.name, arguments: { continuation } });
  return { guarded, traffic, link: linkIn(asked), resume };
}

test.each(["2025-11-25", "2026-07-28"])(
  "by URL elicitation in %s, a secret reaches only the backend",
  async (version) => {
    const guarded = await new Guarded().start();
    const capabilities = { elicitation: { form: {}, url: {} } };
    let url = "";
    const { client, traffic } = await connectWith(
      guarded.askback,
      { transport: "http", version },
      capabilities,
      (params) => {
        if (params.mode === "url") url = params.url;
        return { action: "accept" };
      },
    );
    const result = client.callTool(INVOICE);
    await expect.poll(() => url).not.toBe("");
    const page = await visit(url, TOKEN);
    await giveSecret(page);
    expect(JSON.stringify((await result).content)).toContain("Fetched INV-204");
    guarded.expectContained({ traffic, page: await heldBy(page) });
  },
);

test("by a plain link, a secret reaches only the backend, and a refused one is still there to correct", async () => {
  const { guarded, traffic, link, resume } = await ask(INVOICE);
  const page = await visit(link, TOKEN);
  const field = keyField(page);
  await expectFocus(field);
  await textOf(page.getByRole("form")).toContain("INV-204");
  await textOf(page.getByRole("form")).toContain(new URL(guarded.backend).hostname);
  await expectAccessible(page, "page-secret");
  await field.fill("too-short");
  await field.press("Enter");
  await descriptionOf(field).toContain("12");
  expect(await field.inputValue()).toBe("too-short");
  expect(await heldBy(page)).not.toContain("too-short");
  expect(await field.getAttribute("type")).toBe("password");
  await page.getByRole("button", { name: "Show" }).click();
  expect(await field.getAttribute("type")).toBe("text");
  await expectAccessible(page, "page-refused");

  await giveSecret(page);
  await textOf(page.getByRole("status")).toMatch(/Fetched INV-204[^]*return to your conversation/);
  await expectAccessible(page, "page-done");
  expect(JSON.stringify((await resume()).content)).toContain("Fetched INV-204");
  await page.reload();
  await page.getByRole("heading", { name: "Done" }).waitFor();
  guarded.expectContained({ traffic, page: await heldBy(page) });
});

test.each([
  { who: "a stranger", token: undefined, status: 401, heading: "Sign in to answer" },
  { who: "another user", token: OTHER_TOKEN, status: 404, heading: "There is no such question" },
])(
  "$who can neither see nor answer the question, until they sign in as its user",
  async ({ token, status, heading }) => {
    const { guarded, link } = await ask(INVOICE);
    const page = await visit(link, token, PHONE);
    await page.getByRole("heading", { name: heading }).waitFor();
    const data = { question_id: link.split("/").at(-1), action: "accept", content: { billing_key: SECRET } };
    const headers = { accept: "application/json" };
    const { request } = page;
    for (const response of [
      await request.get(link),
      await request.get(link, { headers }),
      await request.post(link, { headers, data }),
    ]) {
      expect(response.status()).toBe(status);
      expect(await response.text()).not.toMatch(/INV-204|invoice|billing|tester/i);
    }
    expect(await heldBy(page)).not.toMatch(/INV-204|invoice|billing|tester/i);
    expect(guarded.keys).toEqual([]);
    await expectAccessible(page, `page-${status}`);

    await page.getByLabel("Token").fill(TOKEN);
    await page.getByRole("button", { name: "Sign in" }).click();
    await giveSecret(page);
  },
);

test("under stdio, askback opens the browser itself, with a key that the client never sees", async () => {
  const { guarded, traffic, link, resume } = await ask(INVOICE, "stdio");
  const opened = await guarded.opened();
  expect(JSON.stringify(traffic)).not.toContain(opened);
  await textOf((await visit(link)).getByRole("main")).toContain("askback open");
  const page = await visit(opened);
  await giveSecret(page);
  expect(JSON.stringify((await resume()).content)).toContain("Fetched INV-204");
  guarded.expectContained({ traffic, page: await heldBy(page) });
});

test("under stdio, the link that `askback open` prints leads to the question", async () => {
  const { guarded, traffic } = await ask(INVOICE, "stdio");
  const printed = execFileSync(BINARY, ["open"], { env: guarded.askback.env, encoding: "utf8", stdio: "pipe" });
  await giveSecret(await visit(/http:\S+/.exec(printed)[0]));
  guarded.expectContained({ traffic });
});

test("a secret that will be remembered says so, and Enter in its field approves nothing", async () => {
  const { guarded, traffic, link } = await ask({ name: "close_account", arguments: { account: "Harbour Office" } });
  const page = await visit(link, TOKEN, PHONE);
  const posts = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await descriptionOf(keyField(page)).toContain("encrypted");
  await keyField(page).fill(SECRET);
  await keyField(page).press("Enter");
  await keyField(page).press("Control+Enter");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page, "page-both");
  expect(posts).toEqual([]);
  await page.getByRole("button", { name: "Approve" }).click();
  await textOf(page.getByRole("status")).toContain("Closed Harbour Office.");
  guarded.expectContained({ traffic });
});

test("an approval that was declined in one tab can't be given in another", async () => {
  const { guarded, link } = await ask(PAYMENT);
  const [first, second] = [await visit(link, TOKEN), await visit(link, TOKEN)];
  await textOf(second.getByRole("group", { name: "What will be done" })).toMatch(/Tilbury Rope[^]*250/);
  await countOf(second.getByRole("textbox")).toBe(0);
  await expectAccessible(second, "page-approval");
  // This tab's own looks would tell it first.
  await second.route(link, (route) => (route.request().method() === "GET" ? route.abort() : route.continue()));
  await first.getByRole("button", { name: "Decline" }).click();
  await first.getByRole("heading", { name: "Declined" }).waitFor();
  await second.getByRole("button", { name: "Approve" }).click();
  await second.getByRole("heading", { name: "Declined" }).waitFor();
  await expectAccessible(second, "page-declined");
  expect(guarded.askback.records("pay_supplier")).toEqual([]);
});

test("a pasted key keeps its line breaks, and stays masked", async () => {
  const { guarded, link } = await ask({ name: "install_certificate", arguments: {} });
  const page = await visit(link, TOKEN, { permissions: ["clipboard-read", "clipboard-write"] });
  const key = "-----BEGIN SAMPLE-----\nfirst line\nsecond line\n-----END SAMPLE-----\n";
  const field = page.getByRole("textbox", { name: "Private key" });
  await field.click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), key);
  await page.keyboard.press("Control+V");
  await expectFocus(field);
  expect(await field.evaluate((box) => getComputedStyle(box).getPropertyValue("-webkit-text-security"))).toBe("disc");
  await expectAccessible(page, "page-key");
  await page.getByRole("button", { name: "Submit" }).click();
  await page.getByRole("heading", { name: "Done" }).waitFor();
  expect(guarded.bodies.map((body) => JSON.parse(body))).toEqual([{ key }]);
});

test("the spaces that were copied with a token are not sent", async () => {
  const { guarded, link } = await ask(INVOICE);
  const page = await visit(link, TOKEN);
  await keyField(page).fill(` ${SECRET} `);
  await keyField(page).press("Enter");
  await page.getByRole("heading", { name: "Done" }).waitFor();
  expect(guarded.keys).toEqual([SECRET]);
});

test("while the action runs, every tab says so and offers no Decline, and each then says what has ended", async () => {
  const { guarded, link } = await ask(INVOICE);
  const release = guarded.hold();
  const [answering, watching] = [await visit(link, TOKEN), await visit(link, TOKEN)];
  await keyField(watching).waitFor();
  await keyField(answering).fill(SECRET);
  await keyField(answering).press("Enter");
  await expect.poll(() => guarded.keys).toHaveLength(1);
  const tabs = [answering, watching, await visit(link, TOKEN)];
  for (const tab of tabs) {
    await tab.getByRole("heading", { name: "Running" }).waitFor();
    await countOf(tab.getByRole("button", { name: "Decline" })).toBe(0);
  }
  await expectAccessible(answering, "page-running");
  release(200);
  for (const tab of tabs) {
    await tab.getByRole("heading", { name: "Done" }).waitFor();
    await textOf(tab.getByRole("heading", { level: 1 })).toBe("Fetch invoice");
  }
});

test("a secret that a slow backend refuses is still there to correct", async () => {
  const { guarded, link } = await ask(INVOICE);
  const release = guarded.hold();
  const page = await visit(link, TOKEN);
  await keyField(page).fill(SECRET);
  await keyField(page).press("Enter");
  await page.getByRole("heading", { name: "Running" }).waitFor();
  release(401);
  await descriptionOf(keyField(page)).toContain("did not accept");
  expect(await keyField(page).inputValue()).toBe(SECRET);
});

test("signing out on the page takes the question off every tab", async () => {
  const { link } = await ask(INVOICE);
  const page = await visit(link, TOKEN);
  const other = await page.context().newPage();
  await other.goto(link);
  await keyField(other).waitFor();
  await page.getByRole("button", { name: "Sign out" }).click();
  for (const tab of [page, other]) await tab.getByRole("heading", { name: "Sign in to answer" }).waitFor();
});

test("someone who has no such question is told who they are signed in as", async () => {
  const { link } = await ask(INVOICE);
  await textOf((await visit(link, OTHER_TOKEN)).getByRole("main")).toMatch(/no such question[^]*Signed in as other/);
});

test("a used link to a question says so", async () => {
  const { guarded } = await ask(INVOICE, "stdio");
  const opened = await guarded.opened();
  await keyField(await visit(opened)).waitFor();
  await textOf((await visit(opened)).getByRole("alert")).toContain("That link has been used");
});

test("under stdio too, the page lists a remembered key, and forgets it", async () => {
  const { guarded } = await ask({ name: "close_account", arguments: { account: "Harbour Office" } }, "stdio");
  const page = await visit(await guarded.opened(), undefined, PHONE);
  await keyField(page).fill(SECRET);
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByRole("heading", { name: "Done" }).waitFor();
  await page.getByRole("button", { name: "Saved keys" }).click();
  await textOf(page.getByRole("dialog")).toContain("Billing key");
  await expectAccessible(page, "page-keys");
  expect(await heldBy(page)).not.toContain(SECRET);
  await page.getByRole("button", { name: "Forget Billing key" }).click();
  await textOf(page.getByRole("dialog")).toContain("remembers no key");
});
