// With no model: requests, forms, questions in words and the tools panel.
import { expect, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, expectFocus, PHONE, textOf } from "../support/browser.ts";
import { CHAT_TOOLS, openChat } from "../support/chat.ts";

test("a bad email is refused beside its field, and the corrected vendor is in the records", async () => {
  const chat = await openChat();
  await chat.say("Add a vendor");
  await chat.field("Vendor Name").fill("Tilbury Rope");
  await chat.field("Email").fill("sales at tilbury");
  await chat.button("Submit").click();

  await expect.poll(() => chat.field("Email").getAttribute("aria-invalid")).toBe("true");
  await descriptionOf(chat.field("Email")).toMatch(/email address/);
  await expectFocus(chat.field("Email"));
  expect(await chat.field("Vendor Name").inputValue()).toBe("Tilbury Rope");
  expect(chat.askback.records("create_vendor")).toEqual([]);
  await expectAccessible(chat.page, "refused");

  await chat.field("Email").fill("sales@example.com");
  await chat.button("Submit").click();
  await textOf(chat.replies).toContain("Vendor 'Tilbury Rope' created");
  const tool = await chat.tool("Create vendor");
  await tool.getByRole("button", { name: "Records" }).click();
  await textOf(tool.getByRole("table")).toMatch(/Tilbury Rope\s+sales@example.com/);
  await textOf(tool.getByRole("columnheader")).toMatch(/^Vendor name\nEmail\n/i);
  await expectAccessible(chat.page, "records");
});

test("an answer in words takes the form's unsent edits along", async () => {
  const chat = await openChat();
  await chat.say("Add a vendor");
  await chat.field("Email").fill("sales@example.com");
  await chat.say("Tilbury Rope");
  await textOf(chat.replies).toContain("Vendor 'Tilbury Rope' created");
  expect(chat.askback.records("create_vendor")).toMatchObject([{ email: "sales@example.com" }]);
});

test("a value that was cleared in the form stays cleared after an answer in words", async () => {
  const chat = await openChat();
  await chat.say("Add a vendor with the email sales@example.com");
  await chat.field("Email").clear();
  await chat.say("Tilbury Rope");
  await textOf(chat.replies).toContain("Vendor 'Tilbury Rope' created");
  expect(JSON.stringify(chat.askback.records("create_vendor"))).not.toContain("sales@example.com");
});

test("a scripted form's unsent pick goes along with an answer in words", async () => {
  const chat = await openChat();
  const tool = await chat.tool("Ask user question");
  await tool.getByRole("textbox", { name: "Question" }).fill("Tea or coffee?");
  await tool.getByRole("textbox", { name: "Options" }).fill("Tea\nCoffee");
  await tool.getByRole("button", { name: "Try" }).click();
  await chat.form.getByRole("radio", { name: "Coffee" }).check();
  await chat.say("With oat milk");
  await textOf(chat.banners).toContain("With oat milk");
  expect(await chat.banners.innerText()).toContain("Coffee");
});

test("an unsent edit that is invalid stops an answer in words from acting, and words can correct it", async () => {
  const chat = await openChat();
  await chat.say("Add a vendor");
  await chat.field("Email").fill("sales at tilbury");
  await chat.say("Tilbury Rope");
  await descriptionOf(chat.field("Email")).toMatch(/email address/);
  expect(chat.askback.records("create_vendor")).toEqual([]);
  await chat.say("sales@example.com");
  await textOf(chat.replies).toContain("Vendor 'Tilbury Rope' created");
  expect(chat.askback.records("create_vendor")).toMatchObject([{ email: "sales@example.com" }]);
});

test("an example request runs at a click", async () => {
  const chat = await openChat();
  await textOf(chat.region).toContain("ASKBACK_MODEL");
  await expectAccessible(chat.page, "welcome");
  await chat.button("Create a vendor called Northwind Traders").click();
  await textOf(chat.replies).toContain("Vendor 'Northwind Traders' created");
});

test("on a phone, a value that was read from the message is marked, and the page fits", async () => {
  const chat = await openChat(undefined, PHONE);
  await chat.say("Create a user account with the email desk@example.com");
  await descriptionOf(chat.field("Email")).toContain("From your message");
  expect(await chat.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await chat.composer.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await expectAccessible(chat.page, "phone");
  await chat.button("Menu").click();
  await textOf(chat.page.getByRole("navigation", { name: "Conversations" })).toContain("Create a user account");
  await expectAccessible(chat.page, "phone-menu");
});

test("every control of a scripted form works by keyboard", async () => {
  const chat = await openChat(new Askback(["serve", CHAT_TOOLS]));
  const { keyboard } = chat.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  await chat.button("Tools").press("Enter");
  await chat.page.getByRole("button", { name: "Try Plan event" }).press("Enter");
  await expectFocus(chat.field("Name"));
  await descriptionOf(chat.form.getByRole("radio", { name: "Loft", exact: true })).toBe("Up four flights of stairs");
  await keyboard.type("Launch");
  await press("Tab", ..."Up", "Enter", ..."top", "Tab", ..."40");
  await press("Tab", "ArrowDown");
  await press("Tab", "ArrowDown", "ArrowDown");
  await press("Tab", "Space", "Tab", "Tab", "Space");
  await press("Tab", "ArrowDown");
  await press("Tab", ..."03142031");
  await expectAccessible(chat.page, "controls");
  await press("Tab", "Tab");
  await expectFocus(chat.button("Submit"));
  await press("Enter");

  await textOf(chat.replies).toBe("Planned Launch.");
  await expectFocus(chat.composer);
  const typed = { name: "Launch", notes: "Up\ntop", guests: 40, day: "2031-03-14" };
  const picked = { room: "Loft", meal: "Supper", kit: ["Screen", "Piano"], public: false };
  expect(chat.askback.records("plan_event")).toMatchObject([{ ...typed, ...picked }]);
});

test("times, lists and JSON are typed by keyboard, and a moment gets the browser's offset", async () => {
  const chat = await openChat(new Askback(["serve", CHAT_TOOLS]), { timezoneId: "Asia/Kolkata" });
  await (await chat.tool("Schedule job")).getByRole("button", { name: "Try" }).click();
  await expectFocus(chat.form.getByLabel("Daily at"));
  await chat.page.keyboard.type("0230P");
  await chat.form.getByLabel("First run").pressSequentially("031420310915A");
  await chat.field("Hosts").pressSequentially("north\nsouth");
  await chat.field("Settings").pressSequentially('{"tries": 2}');
  await chat.page.keyboard.press("Control+Enter");
  await textOf(chat.replies).toBe("Scheduled.");
  const times = { daily_at: "14:30", first_run: "2031-03-14T09:15:00+05:30" };
  const fields = { ...times, hosts: ["north", "south"], settings: { tries: 2 } };
  expect(chat.askback.records("schedule_job")).toMatchObject([fields]);
});

test.each([
  ["one to a line", "Tea, please\nCoffee, please"],
  ["as a JSON list", '["Tea, please",\n "Coffee, please"]'],
])("the tools panel tries ask_user_question with options %s", async (_, options) => {
  const chat = await openChat();
  const tool = await chat.tool("Ask user question");
  await tool.getByRole("textbox", { name: "Question" }).fill("Tea or coffee?");
  await tool.getByRole("textbox", { name: "Options" }).fill(options);
  await textOf(tool).not.toMatch(/JSON|`/);
  await expectAccessible(chat.page, "tools");
  await tool.getByRole("button", { name: "Try" }).click();
  await countOf(chat.question("Tea or coffee?").getByRole("radio")).toBe(2);
  await chat.pick("Coffee, please");
  await textOf(chat.banners).toContain("Coffee, please");
});

test("a user who prefers words is asked one thing at a time, with no form", async () => {
  const chat = await openChat();
  await chat.page.getByRole("radio", { name: "Words" }).press("Space");
  await chat.say("Create a user account with the email desk@example.com");
  await textOf(chat.replies.last()).toMatch(/full name/i);
  await chat.say("Front Desk");
  await textOf(chat.page.getByRole("group", { name: "Suggested answers" })).toContain("editor");
  await countOf(chat.form).toBe(0);
  await expectAccessible(chat.page, "words");
  await chat.button("editor").click();
  await textOf(chat.replies.last()).toContain("User 'Front Desk' created");
  expect(chat.askback.records("create_user")).toMatchObject([{ full_name: "Front Desk", role: "editor" }]);
});
