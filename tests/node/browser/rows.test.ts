// Rows as a table to type into, and a list as a table to read.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, expectFocus, PHONE, textOf } from "../support/browser.ts";
import { type Chat, openChat } from "../support/chat.ts";
import { serve } from "../support/serve.ts";

const PROJECTS = ["Harbour wall", "Harbour lights", "<b>Library</b>", ...Array.from({ length: 72 }, (_, at) => `Site ${at}`)];

async function start(options?: BrowserContextOptions): Promise<{ chat: Chat; posted: unknown[] }> {
  const posted: unknown[] = [];
  const projects = PROJECTS.map((name, at) => ({ id: at + 1, name, owner: { name: "Works" }, budget: 250 * at }));
  const BACKEND_URL = await serve(async (request, response) => {
    if (request.method === "POST") posted.push(await json(request));
    response.setHeader("content-type", "application/json").end(JSON.stringify(request.method === "GET" ? projects : {}));
  });
  const askback = new Askback(["serve", join(import.meta.dirname, "rows.yaml")], { BACKEND_URL });
  return { chat: await openChat(askback, options), posted };
}

const cell = (chat: Chat, name: string) => chat.form.getByLabel(name, { exact: true });

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, faulty cells are mended where they are, and the rest outlives a reload", async (screen, options) => {
  const { chat, posted } = await start(options);
  await chat.say("Log time");
  await expectFocus(cell(chat, "Entry 1, Project"));
  await chat.page.keyboard.type("harbour\n2\n");
  expect(await chat.form.getByRole("row").count()).toBeGreaterThan(0);
  await chat.button("Add another").click();
  await chat.page.keyboard.type("Site 5\n40");
  await chat.button("Add another").click();
  await chat.page.keyboard.type("Site 6\n3.5");
  await chat.button("Add another").click();
  await chat.page.reload();
  await chat.button("Submit").click();

  await descriptionOf(cell(chat, "Entry 2, Hours")).toBe("It must be at most 12.");
  await expectFocus(cell(chat, "Entry 1, Project"));
  await countOf(chat.form.getByRole("button", { name: /^Remove/ })).toBe(3);
  await expectAccessible(chat.page, `rows-refused-${screen}`);
  await chat.button("Harbour lights").click();
  await chat.button("Remove Entry 2").click();
  await expectFocus(cell(chat, "Entry 2, Project"));
  await cell(chat, "Entry 2, Kind").selectOption("travel");
  await chat.button("Submit").click();

  const summary = chat.form.getByRole("group", { name: "Entries" });
  await textOf(summary.getByRole("row")).toMatch(/Harbour lights\s+2\s+work\nSite 6\s+3.5\s+travel$/);
  await textOf(chat.form).toMatch(/Total hours\s+5.5/);
  await expectAccessible(chat.page, `rows-approval-${screen}`);
  await chat.button("Approve").click();
  const entries = [
    { project_id: 2, hours: 2, kind: "work" },
    { project_id: 10, hours: 3.5, kind: "travel" },
  ];
  await expect.poll(() => posted).toEqual([{ entries }]);
});

test("with 200 rows, a keystroke draws only its own row again", async () => {
  const { chat } = await start();
  await chat.say("help");
  const conversation = new URL(chat.page.url()).href.split(/[/#=]/).at(-1);
  const entries = Array.from({ length: 200 }, (_, at) => ({ project_id: "Site 1", hours: at === 150 ? 99 : 1 }));
  await chat.page.request.post(`${chat.askback.url}/api/conversations/${conversation}/calls`, {
    headers: { authorization: `Bearer ${TOKEN}` },
    data: { tool: "log_time", arguments: { entries } },
    failOnStatusCode: true,
  });
  await cell(chat, "Entry 151, Hours").fill("2");
  // Each time that a controlled input is drawn, its value is read.
  await chat.page.evaluate(() => {
    const own = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")!;
    const read = new Set<unknown>();
    Object.assign(window, { read });
    Object.defineProperty(HTMLInputElement.prototype, "value", {
      ...own,
      get() {
        read.add(this);
        return own.get!.call(this);
      },
    });
  });
  await chat.page.keyboard.type(".25");
  const inputsRead = await chat.page.evaluate<number>("window.read.size");
  expect(inputsRead).toBeGreaterThan(0);
  expect(inputsRead).toBeLessThan(10);
  expect(await cell(chat, "Entry 151, Hours").inputValue()).toBe("2.25");
});

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, a list is a table with a count and more to show", async (screen, options) => {
  const { chat } = await start(options);
  await chat.say("List the projects");
  const table = chat.replies.getByRole("table");
  await textOf(table.getByRole("columnheader")).toBe("Name\nOwner name\nBudget");
  await textOf(chat.replies).toMatch(/75 found[^]*<b>Library<\/b>[^]*10 of 75/);
  expect(await chat.replies.innerText()).not.toContain("|");
  await expectAccessible(chat.page, `list-${screen}`);
  await chat.button("Show more").click();
  await chat.button("Show more").click();
  await countOf(table.getByRole("row")).toBe(76);
});
