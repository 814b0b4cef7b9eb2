// What an owner acts on: tools and fields in the insights, threshold advice, the toolset's state, and records.
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { countOf, expectAccessible, newPage, PHONE, textOf } from "../support/browser.ts";
import { Chat, openChat } from "../support/chat.ts";

const GUEST_TOKEN = "a-token-for-a-guest";
const OFFICE = readFileSync(join(import.meta.dirname, "owner.yaml"), "utf8");

/** The owner's chat over the office's tools, and a way to save another toolset. */
async function openOffice(...flags: string[]): Promise<{ chat: Chat; save: (toolset: string) => void }> {
  const folder = mkdtempSync(join(tmpdir(), "askback-toolset-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const save = (toolset: string): void => {
    writeFileSync(join(folder, "draft"), toolset);
    renameSync(join(folder, "draft"), join(folder, "tools.yaml"));
  };
  save(OFFICE);
  const env = { ASKBACK_TOKENS: `tester:${TOKEN},guest:${GUEST_TOKEN}` };
  const askback = new Askback(["serve", join(folder, "tools.yaml"), "--rate-limit=0", ...flags], env);
  return { chat: await openChat(askback), save };
}

async function openAsGuest({ askback }: Chat): Promise<Chat> {
  const page = await newPage([askback.url]);
  await page.request.post(`${askback.url}/api/session`, { data: { token: GUEST_TOKEN }, failOnStatusCode: true });
  await page.goto(askback.url);
  return new Chat(page, askback);
}

/** Posts as the user who is signed in to `chat`. */
async function post({ page, askback }: Chat, path: string, data: object): Promise<Record<string, string>> {
  const response = await page.request.post(askback.url + path, { data, failOnStatusCode: true });
  return response.status() === 204 ? {} : ((await response.json()) as Record<string, string>);
}

async function say(chat: Chat, ...messages: string[]): Promise<void> {
  for (const message of messages) await post(chat, "/chat", { message });
}

async function openInsights({ page }: Chat): Promise<Locator> {
  await page.getByRole("link", { name: "Insights" }).click();
  return page.getByRole("region", { name: "Insights", exact: true });
}

test("tools and fields can be sorted, and say where users leave and which threshold to set", async () => {
  const { chat, save } = await openOffice();
  await say(chat, "Book a meeting room", "4", "Never mind", "Book a meeting room", "4", "2027-05-03");
  await say(chat, "Order a kit", "Never mind");
  for (let call = 0; call < 100; call++) {
    const request = { message: "Invite the guest one@example.com", client_capabilities: { elicitation: {} } };
    const { question_id: id } = await post(chat, "/chat", request);
    await post(chat, "/chat", { elicitation_response: { id, action: "accept", content: { email: "two@example.com" } } });
  }
  const insights = await openInsights(chat);
  const tools = insights.getByRole("group", { name: "Calls by tool" });
  await textOf(tools.getByRole("rowheader")).toBe("invite_guest\nbook_room\norder_kit");
  await textOf(tools.getByRole("row", { name: "book_room" }).getByRole("cell")).toBe("2\n1\n0\n1\n0\n0\n50%\n2\nday");
  await tools.getByRole("button", { name: "Completion" }).click();
  await tools.getByRole("button", { name: "Completion" }).click();
  await textOf(tools.getByRole("rowheader")).toBe("order_kit\nbook_room\ninvite_guest");

  const fields = insights.getByRole("group", { name: "Counts by field" });
  await textOf(fields.getByRole("rowheader").first()).toBe("day in book_room");
  await fields.getByRole("button", { name: "Corrected" }).click();
  await textOf(fields.getByRole("rowheader").first()).toBe("email in invite_guest");
  await countOf(fields.getByRole("rowheader")).toBe(10);
  await chat.button("Show all 12").click();
  await countOf(fields.getByRole("rowheader")).toBe(12);
  await chat.button("Show fewer").click();

  const thresholds = insights.getByRole("region", { name: "Thresholds" });
  await textOf(thresholds).toMatch(/invite_guest now 0.70\s+Set threshold: 1.00 for this tool/);
  await textOf(thresholds).toContain("Too little data to advise. It takes 50 calls, and has 2.");
  await tools.scrollIntoViewIfNeeded();
  await expectAccessible(chat.page, "insights-advice");
  await chat.page.setViewportSize(PHONE.viewport);
  await expectAccessible(chat.page, "insights-advice-phone");
  save(OFFICE.replace("threshold: 0.7", "threshold: 1"));
  await textOf(thresholds).toMatch(/invite_guest now 1.00\s+Keep it\./);
  await textOf(thresholds).not.toContain("Set threshold");
});

test("filters outlive a reload, and no figures stand beside other filters while theirs load", async () => {
  const { chat } = await openOffice();
  const { page } = chat;
  await say(chat, "Book a meeting room", "Never mind", "Order a kit");
  const insights = await openInsights(chat);
  const calls = insights.getByRole("definition").first();
  await textOf(calls).toBe("2");

  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(/insights\?.*tool=book_room/, (route) => released.then(() => route.continue()));
  await insights.getByRole("link", { name: "book_room" }).click();
  await textOf(insights).toContain("Loading…");
  expect(await calls.count()).toBe(0);
  release();
  await textOf(calls).toBe("1");

  await page.getByRole("combobox", { name: "Period" }).selectOption("All time");
  await page.reload();
  await textOf(calls).toBe("1");
  await textOf(insights.locator("option:checked")).toBe("All time\nbook_room");
});

test("nearly all calls are not shown as all", async () => {
  const { chat } = await openOffice();
  await say(chat, "Book a meeting room", "Never mind");
  await chat.page.route(/api\/insights\?/, async (route) => {
    const json = (await (await route.fetch()).json()) as { approaches: { llm_only: object } };
    Object.assign(json.approaches.llm_only, { calls: 11_114, completed: 11_114 });
    await route.fulfill({ json });
  });
  await textOf(await openInsights(chat)).toMatch(/>99.9%\s+11,114 of 11,115/);
});

test("with insights off, the page says so", async () => {
  const insights = await openInsights((await openOffice("--keep-insights=0")).chat);
  await textOf(insights).toMatch(/Insights are off[^]*Tools served: 8/);
  await textOf(insights).not.toContain("No calls yet");
});

test("a broken save is shown to owners alone, and a good one changes the open panel", async () => {
  const { chat, save } = await openOffice();
  const guest = await openAsGuest(chat);
  const insights = await openInsights(chat);
  save(OFFICE.replace("required", "requried"));
  await textOf(insights.getByRole("alert")).toMatch(/still served[^]*did you mean `required`\?/);
  await expectAccessible(chat.page, "insights-broken-save");
  await (await guest.tool("Book room")).waitFor();
  expect(await (await guest.page.request.get(`${chat.askback.url}/api/toolset`)).text()).not.toContain("requried");
  await chat.tool("Book room");
  const panel = chat.page.getByRole("dialog", { name: "Tools" });
  await textOf(panel.getByRole("alert")).toContain("did you mean `required`?");
  await chat.page.setViewportSize(PHONE.viewport);
  await expectAccessible(chat.page, "tools-broken-save-phone");

  save(OFFICE.replace("book_room", "reserve_room"));
  await textOf(guest.page.getByRole("dialog")).toContain("Reserve room");
  await countOf(panel.getByRole("alert")).toBe(0);
  await chat.button("Close").click();
  await insights.getByText("Last fault, since mended").click();
  await textOf(insights).toContain("requried");
});

test("tools are found by words in any order, with other endings, accents or a slip", async () => {
  const { chat } = await openOffice();
  await chat.button("Tools").click();
  const panel = chat.page.getByRole("dialog", { name: "Tools" });
  for (const [search, titles] of [
    ["room book", "Book room"],
    ["book a new room", "Book room"],
    ["guests", "Invite guest"],
    ["invtie", "Invite guest"],
    ["CAFE", "Show menu"],
    ["ordering", "Order kit\nPlace order"],
    ["zebra", ""],
  ] as const) {
    await panel.getByRole("searchbox").fill(search);
    await textOf(panel.getByRole("heading", { level: 3 })).toBe(titles);
  }
  await textOf(panel).toContain("No tools found.");
});

test("an owner searches, pages through and downloads everyone's records", async () => {
  const { chat } = await openOffice();
  const guest = await openAsGuest(chat);
  const lines = [
    { product: "Rope", price: 12.5 },
    { product: "Oar", price: 30 },
  ];
  for (let number = 1; number <= 30; number++) {
    const { id } = await post(guest, "/api/conversations", {});
    const order = number === 29 ? { note: "=1+1", speed: "x2", lines } : { note: `Order ${number}`, speed: "x1" };
    await post(guest, `/api/conversations/${id}/calls`, { tool: "place_order", arguments: order });
    await expect.poll(async () => (await guest.page.request.get(`${chat.askback.url}/api/tools/place_order/records`)).json()).toHaveLength(number);
  }
  const tool = await chat.tool("Place order");
  await tool.getByRole("button", { name: "Records" }).click();
  const [table, status] = [tool.getByRole("table"), tool.getByRole("status")];
  await textOf(status).toBe("1–25 of 30");
  await textOf(table).toMatch(/=1\+1\s+By sea\s+Product: Rope, Price: 12.5\nProduct: Oar, Price: 30\s+guest/);
  await tool.evaluate((card) => card.scrollIntoView());
  await expectAccessible(chat.page, "records-pages");
  await chat.page.setViewportSize(PHONE.viewport);
  await tool.evaluate((card) => card.scrollIntoView());
  await expectAccessible(chat.page, "records-pages-phone");
  await tool.getByRole("button", { name: "Older" }).click();
  await textOf(status).toBe("26–30 of 30");
  await textOf(table.getByRole("row").last()).toMatch(/Order 1\s+Overnight/);

  await tool.getByRole("searchbox").fill("sea OAR");
  await textOf(status).toBe("Matches 1–1");
  const download = chat.page.waitForEvent("download");
  await tool.getByRole("link", { name: "Download CSV" }).click();
  const csv = readFileSync(await (await download).path(), "utf8");
  expect(csv).toMatch(/^\uFEFFnote,speed,lines,_id,_user,_created_at\n'=1\+1,By sea,"Product: Rope[^"]+",\w+,guest,\S+\n$/);
  await tool.getByRole("searchbox").fill("zebra");
  await textOf(status).toBe("No records match.");
});
