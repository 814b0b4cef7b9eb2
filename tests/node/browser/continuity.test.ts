// Reloads, restarts and other tabs lose nothing and repeat nothing.
import { expect, test } from "vitest";
import { countOf, textOf } from "../support/browser.ts";
import { openChat, openWithModel } from "../support/chat.ts";
import { asks, calls, recaps, says } from "../support/model.ts";

const OWN_ANSWER = "None of the above?";

/** A note is saved, and then a question is open with an answer typed but not sent. */
async function inMidQuestion() {
  const opened = await openWithModel(calls("save_note", { text: "buy rope" }), asks("When?", ["Today"]), recaps);
  await opened.chat.say("Note down: buy rope");
  await opened.chat.field(OWN_ANSWER).fill("Before the regatta");
  return opened;
}

async function expectItCarriesOn({ chat, model }) {
  await chat.button("Submit").click();
  await textOf(chat.replies.last()).toMatch(/Recap: .*Before the regatta/);
  expect(chat.askback.records("save_note")).toHaveLength(1);
  expect(model.requests).toHaveLength(3);
}

test("a reload in the middle of a question keeps what was typed, and repeats no action", async () => {
  const opened = await inMidQuestion();
  await opened.chat.composer.fill("Half a thought");
  await opened.chat.page.reload();
  expect(await opened.chat.composer.inputValue()).toBe("Half a thought");
  await expectItCarriesOn(opened);
});

test("a question outlives a killed server, and no action is repeated", async () => {
  const opened = await inMidQuestion();
  const { chat } = opened;
  await chat.askback.kill();
  await textOf(chat.page.getByRole("main")).toContain("Connection lost");
  await chat.button("Submit").click();
  await textOf(chat.form.getByRole("alert")).toContain("Can't reach askback");
  await chat.askback.restart();
  await expectItCarriesOn(opened);
  await textOf(chat.page.getByRole("main")).not.toContain("Connection lost");
});

test("a reload while text streams shows all of it, once", async () => {
  const { chat, model } = await openWithModel();
  const held = model.held();
  await chat.say("Count to three");
  const stream = (await held).say("Één, ");
  await chat.page.reload();
  await textOf(chat.region).toContain("Één,");
  stream.say("twee, ");
  await textOf(chat.region).toContain("Één, twee,");
  stream.say("drie.").end();
  await textOf(chat.replies).toBe("Één, twee, drie.");
});

test("a turn that a killed server left unfinished is taken up again", async () => {
  const { chat, model } = await openWithModel(calls("save_note", { text: "buy rope" }), (stream) => stream.say("It i"));
  await chat.say("Note down: buy rope");
  await textOf(chat.region).toContain("It i");
  await chat.askback.kill();
  model.next(says("Saved."));
  await chat.askback.restart();
  await textOf(chat.replies).toBe("Saved.");
  expect(chat.askback.records("save_note")).toHaveLength(1);
});

test("two tabs each keep their own question", async () => {
  const first = await openChat();
  await first.say("Add a vendor");
  await first.field("Vendor Name").fill("Tilbury Rope");
  const second = await first.newTab(first.askback.url);
  await second.say("Add a vendor");
  await second.field("Vendor Name").fill("Medway Glass");
  await second.button("Submit").click();
  await textOf(second.replies).toContain("Medway Glass");
  await first.button("Submit").click();
  await textOf(first.replies).toContain("Tilbury Rope");
  await textOf(first.log).not.toContain("Medway Glass");
  expect(first.askback.records("create_vendor")).toHaveLength(2);
});

test("a question that is submitted in two tabs at once acts once, and both show the outcome", async () => {
  const first = await openChat();
  await first.say("Add a vendor");
  const tabs = [first, await first.newTab()];
  const answers = [];
  await first.page.context().route("**/answers", (route) => void answers.push(route));
  for (const tab of tabs) {
    await tab.field("Vendor Name").fill("Tilbury Rope");
    await tab.button("Submit").click();
  }
  await expect.poll(() => answers.length).toBe(2);
  await Promise.all(answers.map((route) => route.continue()));
  for (const tab of tabs) {
    await textOf(tab.replies).toBe("Vendor 'Tilbury Rope' created successfully!");
    await countOf(tab.form).toBe(0);
  }
  expect(first.askback.records("create_vendor")).toHaveLength(1);
});

test.each([
  { when: "at once", reloads: false },
  { when: "after a reload", reloads: true },
])("a message that is sent again $when, because its response was lost, acts once", async ({ reloads }) => {
  const chat = await openChat();
  await chat.page.route("**/messages", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await chat.composer.fill("Create a vendor called Northwind Traders");
  await chat.button("Send").click();
  await textOf(chat.page.getByRole("alert")).toContain("Can't reach askback");
  await expect.poll(() => chat.askback.records("create_vendor")).toHaveLength(1);
  if (reloads) await chat.page.reload();
  await chat.button("Send").click();
  await textOf(chat.replies).toContain("Northwind Traders");
  await countOf(chat.page.getByRole("article", { name: "You" })).toBe(1);
  expect(chat.askback.records("create_vendor")).toHaveLength(1);

  await chat.say("Create a vendor called Northwind Traders");
  await expect.poll(() => chat.askback.records("create_vendor")).toHaveLength(2);
});

test("what is typed while a first message is on its way stays in the composer", async () => {
  const chat = await openChat();
  const held = [];
  await chat.page.route("**/messages", (route) => void held.push(route));
  await chat.composer.fill("Create a vendor called Northwind Traders");
  await chat.composer.press("Enter");
  await expect.poll(() => held.length).toBe(1);
  await chat.composer.pressSequentially("And then");
  await held[0].continue();
  await textOf(chat.replies).toContain("Northwind Traders");
  expect(await chat.composer.inputValue()).toBe("And then");
  await chat.button("New chat").click();
  await expect.poll(() => chat.composer.inputValue()).toBe("");
});
