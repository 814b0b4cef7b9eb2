// What the chat shows of a conversation's memory, and of replies that belong to no form's field.
import { expect, test } from "vitest";
import { countOf, descriptionOf, expectAccessible, PHONE, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";

test("a value that is remembered from an earlier call is marked, until the user changes it", async () => {
  const chat = await openChat();
  await chat.say("Create a vendor called Acme");
  await textOf(chat.log).toContain("created successfully");
  await chat.say("now a contract with them");
  const vendor = chat.field("Vendor name");
  await descriptionOf(vendor).toContain("From earlier");
  expect(await vendor.inputValue()).toBe("Acme");
  await expectAccessible(chat.page, "from-earlier");
  await vendor.fill("Globex");
  await descriptionOf(vendor).not.toContain("From earlier");
});

test("a reply of several lines keeps them", async () => {
  const chat = await openChat();
  await chat.say("help");
  await countOf(chat.replies).toBe(1);
  await textOf(chat.replies).toMatch(/\n.*vendor.*\n.*contract/i);
});

test("asking for help while a form is open brings its note into view, on a phone too", async () => {
  const chat = await openChat(undefined, PHONE);
  await chat.say("Create a contract with Acme");
  await chat.form.waitFor();
  await chat.say("help");
  const note = chat.form.getByRole("status");
  await textOf(note).toContain("amount");
  await expectAccessible(chat.page, "note");
  const { y: topOfChat } = await chat.region.boundingBox();
  await expect.poll(async () => (await note.boundingBox()).y).toBeGreaterThanOrEqual(topOfChat);
});
