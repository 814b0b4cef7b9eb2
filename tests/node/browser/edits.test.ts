// What is saved is what the form last showed, however edits, words and reloads are mixed.
import { expect, test } from "vitest";
import { countOf, descriptionOf, expectFocus, textOf } from "../support/browser.ts";
import { type Chat, openChat } from "../support/chat.ts";

const CONTRACT = "Create a contract with Acme for 5000 EUR";
const FIRST_SEED = Number(process.env.ASKBACK_TEST_SEED ?? 1);
const STEPS = 14;

const amountOf = (chat: Chat) => chat.field("Amount");
const startOf = (chat: Chat) => chat.form.getByLabel("Start date");

/** A contract that lacks only its start date, so that its form stays open until that is given. */
async function openContract(): Promise<Chat> {
  const chat = await openChat();
  await chat.say(CONTRACT);
  await expect.poll(() => amountOf(chat).inputValue()).toBe("5000");
  return chat;
}

/** Does something that answers the question, and waits until the form shows the next round. */
async function inOneRound(chat: Chat, answer: () => Promise<unknown>): Promise<void> {
  const round = () => chat.form.getAttribute("data-question");
  const before = await round();
  await answer();
  await expect.poll(round).not.toBe(before);
}

const submit = (chat: Chat) => inOneRound(chat, () => chat.button("Submit").click());
const say = (chat: Chat, text: string) => inOneRound(chat, () => chat.say(text));

/** Gives the start date, and then the record that was saved. */
async function finish(chat: Chat): Promise<Record<string, unknown>> {
  await startOf(chat).fill("2031-03-14");
  await chat.button("Submit").click();
  await textOf(chat.replies.last()).toContain("created successfully");
  return chat.askback.records("create_contract").at(-1) as Record<string, unknown>;
}

test("a correction in words wins over an earlier edit, even when it goes back to the first value", async () => {
  const chat = await openContract();
  await amountOf(chat).fill("7000");
  await submit(chat);
  await say(chat, "Actually make it 5000");
  expect(await amountOf(chat).inputValue()).toBe("5000");
  expect(await finish(chat)).toMatchObject({ amount: 5000 });
});

test("a value that was picked in the form can be removed in words", async () => {
  const chat = await openChat();
  await chat.say("Create a contract with Acme for 5000");
  await chat.form.getByRole("radio", { name: "GBP" }).check();
  await submit(chat);
  await say(chat, "Remove the currency");
  await countOf(chat.form.getByRole("radio", { checked: true })).toBe(0);
  expect((await finish(chat)).currency).toBeUndefined();
});

test("Enter on a date's calendar button submits nothing", async () => {
  const chat = await openContract();
  const answers = [];
  chat.page.on("request", (request) => request.url().endsWith("/answers") && answers.push(request.postDataJSON()));
  await startOf(chat).focus();
  for (const key of ["Tab", "Tab", "Tab", "Enter", "Escape"]) await chat.page.keyboard.press(key);
  await finish(chat);
  expect(answers).toHaveLength(1);
});

test("a year of two digits is not saved", async () => {
  const chat = await openContract();
  await startOf(chat).pressSequentially("031427");
  await chat.button("Submit").click();
  await textOf(chat.form.getByRole("alert")).toBe("Write the year in “Start date” with four digits.");
  await expectFocus(startOf(chat));
  expect(chat.askback.records("create_contract")).toEqual([]);
});

test("a field that has been filled in no longer says that it needs an answer, also after a reload", async () => {
  const chat = await openContract();
  await submit(chat);
  await descriptionOf(startOf(chat)).toContain("can't be left empty");
  await startOf(chat).fill("2031-03-14");
  await chat.page.reload();
  expect(await startOf(chat).inputValue()).toBe("2031-03-14");
  expect(await startOf(chat).getAttribute("aria-invalid")).toBe("false");
});

/** Picks from a list, the same way for the same seed. */
function picker(seed: number): <T>(among: T[]) => T {
  let state = Math.imul(seed, 0x9e3779b1);
  return (among) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return among[Math.floor((state / 2 ** 32) * among.length)];
  };
}

test.each([0, 1, 2, 3, 4, 5].map((offset) => FIRST_SEED + offset))(
  "with seed %i, the form shows the user's last word after every step, and that is what is saved",
  async (seed) => {
    const chat = await openContract();
    const pick = picker(seed);
    // With few values, a step often goes back to one that the server had before.
    const [amounts, currencies] = [
      ["5000", "7000"],
      ["EUR", "GBP"],
    ];
    const meant = { amount: "5000", currency: "EUR" };
    const currency = chat.form.getByRole("radiogroup", { name: "Currency" });
    const shown = async () => ({
      amount: await amountOf(chat).inputValue(),
      currency: (await currency.locator("label:has(:checked)").allInnerTexts()).join(),
    });
    const moves: Record<string, () => Promise<unknown>> = {
      "type an amount": () => amountOf(chat).fill((meant.amount = pick(amounts))),
      "type a bad amount": () => amountOf(chat).fill((meant.amount = "-1")),
      "pick a currency": () => currency.getByRole("radio", { name: (meant.currency = pick(currencies)) }).check(),
      "say an amount": () => say(chat, `Change the amount to ${(meant.amount = pick(amounts))}`),
      "say a currency": () => say(chat, `Change the currency to ${(meant.currency = pick(currencies))}`),
      "remove the currency": () => ((meant.currency = ""), say(chat, "Remove the currency")),
      submit: () => submit(chat),
      reload: () => chat.page.reload(),
    };
    const made: string[] = [];
    while (made.length < STEPS || meant.amount === "-1") {
      made.push(pick(Object.keys(moves)));
      await moves[made.at(-1)]();
      expect(await shown(), made.join(", ")).toEqual(meant);
    }
    const saved = await finish(chat);
    expect({ amount: String(saved.amount), currency: saved.currency ?? "" }, made.join(", ")).toEqual(meant);
  },
);
