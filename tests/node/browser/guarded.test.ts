// Secrets and approvals in the web chat.
import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { countOf, expectAccessible, PHONE, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";
import { giveSecret, Guarded, heldBy, INVOICE, PAYMENT } from "../support/guarded.ts";
import { calls, recaps, ScriptedModel } from "../support/model.ts";

/** A model makes one call, and then repeats its result. */
async function open(call: { name: string; arguments: object }, request: string, device?: BrowserContextOptions) {
  const model = await new ScriptedModel().listen();
  model.next(calls(call.name, call.arguments), recaps);
  const guarded = await new Guarded().start({ ASKBACK_MODEL: "openai/scripted", ASKBACK_MODEL_URL: model.url, ASKBACK_MODEL_ROLE: "assist" });
  const chat = await openChat(guarded.askback, device);
  await chat.say(request);
  return { guarded, chat, model };
}

test("a secret is typed in another tab, the chat goes on by itself, and the model never sees it", async () => {
  const { guarded, chat, model } = await open(INVOICE, "Fetch invoice INV-204", PHONE);
  const link = chat.log.getByRole("link", { name: "Open the secure page" });
  await link.waitFor();
  await countOf(chat.log.locator("input")).toBe(0);
  await expectAccessible(chat.page, "chat-link");
  const [page] = await Promise.all([chat.page.context().waitForEvent("page"), link.click()]);
  await giveSecret(page);
  await page.close();
  await textOf(chat.replies.last()).toMatch(/Recap: .*Fetched INV-204/);
  await chat.expand("Fetch invoice");
  guarded.expectContained({ prompts: model.requests, chat: await heldBy(chat.page) });
});

test("a question for the page can be declined in the chat", async () => {
  const { guarded, chat } = await open(INVOICE, "Fetch invoice INV-204");
  await chat.button("Decline").click();
  await textOf(chat.log).toContain("Declined");
  expect(guarded.keys).toEqual([]);
});

test("an approval shows the values, and runs only at Approve", async () => {
  const { chat } = await open(PAYMENT, "Pay Tilbury Rope 250");
  await textOf(chat.form.getByRole("group", { name: "What will be done" })).toMatch(/Tilbury Rope[^]*250/);
  await chat.page.keyboard.press("Enter");
  await expectAccessible(chat.page, "chat-approval");
  expect(chat.askback.records("pay_supplier")).toEqual([]);
  await chat.button("Approve").click();
  await textOf(chat.replies.last()).toContain("Paid 250 to Tilbury Rope.");
  expect(chat.askback.records("pay_supplier")).toHaveLength(1);
});

test("the second click of a double click on Submit does not approve what comes next", async () => {
  const { chat } = await open({ ...PAYMENT, arguments: { supplier: "Tilbury Rope" } }, "Pay Tilbury Rope");
  await chat.field("Amount").fill("250");
  await chat.button("Submit").click();
  await chat.button("Approve").dispatchEvent("click", { detail: 2 });
  await chat.button("Decline").click();
  await textOf(chat.log).toContain("Declined");
  expect(chat.askback.records("pay_supplier")).toEqual([]);
});
