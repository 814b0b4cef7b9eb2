// What the chat shows of a call: what is needed first, and its phase as that changes.
import { join } from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, PHONE, textOf } from "../support/browser.ts";
import { type Chat, openChat, SCREEN_TOOLS } from "../support/chat.ts";
import { Guarded, keyField, OTHER_TOKEN, SECRET } from "../support/guarded.ts";
import { calls, recaps, ScriptedModel } from "../support/model.ts";

const open = (options?: BrowserContextOptions) => openChat(new Askback(["serve", SCREEN_TOOLS]), options);
const assistedBy = ({ url }: ScriptedModel) => ({
  ASKBACK_MODEL: "openai/scripted",
  ASKBACK_MODEL_URL: url,
  ASKBACK_MODEL_ROLE: "assist",
});

test("a form shows the required field first, and folds the optional ones away", async () => {
  const chat = await open(PHONE);
  await chat.try("List issues");
  await textOf(chat.form.locator("label")).toBe("Repo");
  await expectAccessible(chat.page, "folded");
  await chat.button("More options (4)").click();
  await textOf(chat.form.locator("label[for]")).toBe("Repo\nPage\nLimit\nAPI URL");
  await chat.field("Limit").fill("5");
  await chat.page.reload();
  await chat.field("Repo").fill("askback");
  expect(await chat.field("Limit").inputValue()).toBe("5");
  await chat.button("Submit").click();
  await textOf(chat.replies).toBe("Listed askback, 5 at a time.");
});

test("on a phone, a tall form opens at its top, and the reply to a why is in view", async () => {
  const chat = await openChat(undefined, { ...PHONE, viewport: { width: 360, height: 560 } });
  const isInView = (selector: string) =>
    expect.poll(() =>
      chat.form.locator(selector).evaluate((part) => {
        const { left, top } = part.getBoundingClientRect();
        return part.contains(document.elementFromPoint(left + 12, top + 8));
      }),
    );
  await chat.say("Create a contract with Acme for 5000 EUR");
  await isInView("h2").toBe(true);
  await expectAccessible(chat.page, "tall-form");
  await chat.say("Why?");
  await isInView(".ask-note").toBe(true);
});

test("Try shows a tool with only optional parameters before it runs", async () => {
  const chat = await open();
  await chat.try("Clear cache");
  await chat.field("Region").waitFor();
  await expectAccessible(chat.page, "try-optional");
  expect(chat.askback.records("clear_cache")).toEqual([]);
  await chat.button("Submit").click();
  await textOf(chat.replies).toBe("Cleared.");
});

test("Try with a required input left empty points at it, and makes no call", async () => {
  const chat = await open();
  await chat.try("Search catalogue");
  const query = chat.page.getByRole("textbox", { name: "Query" });
  await descriptionOf(query).toContain("This needs an answer");
  await query.fill("rope");
  await query.press("Enter");
  await textOf(chat.replies).toBe("Found rope");
  await countOf(chat.log.getByRole("group", { name: "Tool call" })).toBe(1);
});

test("while an answered action runs, the chat shows it running, with no Decline", async () => {
  const guarded = await new Guarded().start();
  const release = guarded.hold();
  const chat = await openChat(guarded.askback);
  await chat.try("Rebuild index");
  await chat.field("Index").fill("products");
  const [response] = await Promise.all([chat.page.waitForResponse("**/answers"), chat.button("Submit").click()]);
  expect(response.status()).toBe(204);
  await textOf(chat.log).toContain("Running");
  await countOf(chat.button("Decline")).toBe(0);
  await chat.page.reload();
  await textOf(chat.log).toContain("Running");
  release(200);
  await textOf(chat.replies).toBe("Rebuilt products.");
  expect(guarded.bodies).toHaveLength(1);
});

test("while one call's action runs, another call's form can be answered", async () => {
  const model = await new ScriptedModel().listen();
  model.next((stream) => stream.call("rebuild_index", {}).call("book_room", {}).end(), recaps);
  const guarded = await new Guarded().start(assistedBy(model));
  const release = guarded.hold();
  const chat = await openChat(guarded.askback);
  await chat.say("Get ready for the launch");
  await chat.field("Index").fill("products");
  await chat.field("Index").press("Enter");
  await countOf(chat.field("Index")).toBe(0);
  await chat.field("Room").fill("Loft");
  await chat.field("Seats").fill("4");
  await chat.field("Seats").press("Enter");
  await textOf(chat.banners).toContain("Loft");
  release(200);
  await textOf(chat.replies.last()).toContain("Recap");
});

/** Asks to close an account, and approves that on the secure page with `key`. */
async function closeAccount(chat: Chat, account: string, key: string): Promise<void> {
  await chat.say(`Close the billing account "${account}"`);
  const link = await chat.log.getByRole("link", { name: "Open the secure page" }).getAttribute("href");
  const { page } = await chat.newTab(chat.askback.url + link);
  await keyField(page).fill(key);
  await page.getByRole("button", { name: "Approve" }).click();
}

test("the chat shows an action as running when it was answered on the page", async () => {
  const guarded = await new Guarded().start();
  const release = guarded.hold();
  const chat = await openChat(guarded.askback);
  await closeAccount(chat, "Harbour Office", SECRET);
  await textOf(chat.log).toContain("Running");
  await countOf(chat.button("Decline")).toBe(0);
  release(200);
  await textOf(chat.replies).toContain("Closed Harbour Office.");
});

test("a user replaces a remembered key by forgetting it, and nobody else can see or forget it", async () => {
  const guarded = await new Guarded().start();
  const chat = await openChat(guarded.askback);
  await closeAccount(chat, "Harbour Office", SECRET);
  await textOf(chat.replies).toContain("Closed Harbour Office.");
  const asOther = { headers: { authorization: `Bearer ${OTHER_TOKEN}` } };
  const secrets = `${chat.askback.url}/api/secrets`;
  expect(await (await fetch(secrets, asOther)).json()).toEqual([]);
  await fetch(`${secrets}?host=${guarded.backend}&name=billing_key`, { ...asOther, method: "DELETE" });

  await chat.button("Saved keys").click();
  await textOf(chat.page.getByRole("dialog")).toContain(guarded.backend);
  await expectAccessible(chat.page, "keys");
  const forget = chat.page.getByRole("button", { name: "Forget Billing key" });
  expect(await forget.evaluate((button) => getComputedStyle(button).opacity)).toBe("1");
  await forget.click();
  await textOf(chat.page.getByRole("dialog")).toContain("remembers no key");
  await chat.button("Close").click();
  await closeAccount(chat, "Dock Office", "bk-the-new-key");
  await expect.poll(() => guarded.keys).toEqual([SECRET, "bk-the-new-key"]);
});

test("a form that expires keeps what was typed, also after a reload", async () => {
  const chat = await open();
  await chat.try("Report fault");
  await chat.field("Symptom").fill("The pump rattles");
  const typed = chat.log.getByRole("group", { name: "What you had entered" });
  await textOf(typed).toMatch(/Symptom\s+The pump rattles/);
  await expectAccessible(chat.page, "expired");
  await chat.page.reload();
  await textOf(typed).toContain("The pump rattles");
});

test("in words, chips pick several options", async () => {
  const chat = await open();
  await chat.page.getByRole("radio", { name: "Words" }).press("Space");
  await chat.try("Order pizza");
  await chat.button("Capers").click();
  await chat.button("Olives").click();
  await expectAccessible(chat.page, "chips");
  await chat.button("Submit").click();
  await textOf(chat.replies.last()).toBe("Ordered.");
  expect(chat.askback.records("order_pizza")).toMatchObject([{ toppings: ["Olives", "Capers"] }]);
});

test("an offer to go back is taken with a chip", async () => {
  const chat = await openChat();
  await chat.say("Create a user account with the email desk@example.com");
  await chat.form.waitFor();
  await chat.say("Create a vendor called Northwind Traders");
  await textOf(chat.page.getByRole("group", { name: "Suggested answers" })).toBe("Yes\nNo");
  await chat.button("Yes").click();
  expect(await chat.field("Email").inputValue()).toBe("desk@example.com");
  await countOf(chat.button("No")).toBe(0);
});

test.each([
  { typed: undefined, kilos: 1.125 },
  { typed: "1,125", kilos: 1.125 },
  { typed: "1,126", kilos: 1.126 },
])("in German a form shows 1,125, and with $typed typed it saves $kilos", async ({ typed, kilos }) => {
  const chat = await open({ locale: "de-DE" });
  await chat.try("Weigh parcel");
  expect(await chat.field("Kilos").inputValue()).toBe("1,125");
  if (typed) await chat.field("Kilos").fill(typed);
  await chat.field("Kilos").press("Enter");
  await expect.poll(() => chat.askback.records("weigh_parcel")).toMatchObject([{ kilos }]);
});

test("a refusal is in the browser's language on every route of the web API", async () => {
  const { page, askback } = await open();
  const refusal = async (path: string, language: string) =>
    (
      await (
        await page.request.get(askback.url + path, {
          headers: { accept: "application/json", "accept-language": language },
        })
      ).json()
    ).detail;
  for (const path of ["/api/conversations/absent", "/api/tools/absent/records", "/questions/absent-1"]) {
    expect(await refusal(path, "en")).toMatch(/^There is no/);
    expect(await refusal(path, "de")).toMatch(/gibt/);
  }
});

const ASKING_TOOLS = join(import.meta.dirname, "../../../crates/askback/assets/ask.yaml");

/** The built-in tools that ask, with a model that puts two questions at once. */
async function withTwoQuestions(): Promise<Chat> {
  const questions = [
    { question: "Which colour?", options: ["Red", "Blue"] },
    { question: "Which size?", options: ["Small", "Large"] },
  ];
  const model = await new ScriptedModel().listen();
  model.next(calls("ask_user_questions", { questions }), recaps);
  const chat = await openChat(new Askback(["serve", ASKING_TOOLS], assistedBy(model)));
  await chat.say("Help me pick a shirt");
  return chat;
}

test("the answers to several questions are listed, each under its question", async () => {
  const chat = await withTwoQuestions();
  await chat.form.getByRole("radio", { name: "Blue" }).check();
  await chat.form.getByRole("textbox").last().fill("Medium");
  await chat.button("Submit").click();
  await textOf(chat.banners).toMatch(/Which colour\?\s+Blue\s+Which size\?\s+Medium/);
  await expectAccessible(chat.page, "several-answers");
});

test("declined questions keep their words", async () => {
  const chat = await withTwoQuestions();
  await chat.button("Decline").click();
  await textOf(chat.log).toMatch(/Declined\s+Which colour\?\nWhich size\?/);
  await expectAccessible(chat.page, "declined-questions");
});
