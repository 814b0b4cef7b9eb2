// The Insights page: its figures, and who gets to see them.
import { expect, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { countOf, expectAccessible, newPage, PHONE, textOf } from "../support/browser.ts";
import { Chat, openChat } from "../support/chat.ts";

const GUEST_TOKEN = "a-token-for-a-guest";

test("an owner sees the exact figures of a short run, and another user sees none", async () => {
  const askback = new Askback(["demo"], { ASKBACK_TOKENS: `tester:${TOKEN},guest:${GUEST_TOKEN}` });
  const chat = await openChat(askback);
  const { page } = chat;
  const entry = page.getByRole("link", { name: "Insights" });
  const insights = page.getByRole("region", { name: "Insights" });
  const cells = (table: string, row: string) =>
    expect.poll(() =>
      insights.getByRole("group", { name: table }).getByRole("row", { name: row }).getByRole("cell").allInnerTexts(),
    );
  await entry.click();
  await textOf(insights).toContain("No calls yet");
  await expectAccessible(page, "insights-empty");

  await chat.button("New chat").click();
  await chat.say("Add a vendor called Tilbury Rope with the email sales@example.com");
  await textOf(chat.replies).toContain("Vendor 'Tilbury Rope' created");
  await chat.say("Add a vendor with the email old@example.com");
  await chat.field("Vendor Name").fill("Harbour Paint");
  await chat.field("Email").fill("new@example.com");
  await chat.button("Submit").click();
  await textOf(chat.replies).toContain("Vendor 'Harbour Paint' created");
  await chat.say("Add a vendor");
  await chat.button("Decline").click();
  await countOf(chat.form).toBe(0);
  await page.getByRole("radio", { name: "Words" }).check();
  await chat.say("Add a vendor");
  await textOf(chat.replies.last()).toMatch(/name/i);

  await entry.click();
  await textOf(insights.getByRole("definition")).toMatch(
    /^4\n1 still open\n66.7%\n2 of 3 ended calls\n0%\n0 of 3 ended calls\n0%\n0 of 3 ended calls\n0.5\n.*\n.* s\nmean of 1 answer$/,
  );
  await textOf(insights).toMatch(/no question\s*25%\s*Asked in words\s*25%\s*Asked with a form or page\s*50%/);
  await cells("Endings", "no question").toEqual(["100%", "0%", "1", "1", "0", "0", "0", "0"]);
  await cells("Endings", "in words").toEqual(["–", "–", "1", "0", "0", "0", "0", "1"]);
  await cells("Endings", "a form").toEqual(["50%", "0%", "2", "1", "0", "1", "0", "0"]);
  await cells("by channel", "Words").toEqual(["1", "1", "0", "0", "0", "0"]);
  await cells("by field", "name in").toEqual(["3", "0", "1"]);
  await cells("by field", "email in").toEqual(["0", "1", "0"]);
  await textOf(insights).toContain("Users changed 1 of 1 value that they checked.");
  await textOf(insights).toContain("2 values ran unasked.");
  await expectAccessible(page, "insights");
  await page.setViewportSize(PHONE.viewport);
  await expectAccessible(page, "insights-phone");

  const filtered = page.waitForResponse(/insights\?days=7&tool=create_vendor$/);
  await page.getByRole("combobox", { name: "Period" }).selectOption("Last 7 days");
  await page.getByRole("combobox", { name: "Tool" }).selectOption("create_vendor");
  expect(await (await filtered).json()).toMatchObject({ calls: 4 });

  const guest = await newPage([askback.url]);
  await guest.request.post(`${askback.url}/api/session`, { data: { token: GUEST_TOKEN }, failOnStatusCode: true });
  await guest.goto(page.url());
  await new Chat(guest, askback).composer.waitFor();
  expect(await guest.getByText("Insights").count()).toBe(0);
  expect((await guest.request.get(`${askback.url}/api/insights`)).status()).toBe(403);
});
