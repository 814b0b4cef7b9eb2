// The MCP App, under the official host bridge.
import { expect, test } from "vitest";
import { TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, PHONE, textOf } from "../support/browser.ts";
import { giveSecret, Guarded, INVOICE, keyField, PAYMENT, visit } from "../support/guarded.ts";
import { APPS, drawApp } from "../support/host.ts";
import { connectWith } from "../support/mcp.ts";

const BOOKING = { name: "book_room", arguments: { room: "Loft" } };
const OVER_HTTP = { transport: "http", version: "2025-11-25" };

async function open(call, options = {}, connection = OVER_HTTP) {
  const guarded = await new Guarded().start();
  const { client, traffic } = await connectWith(guarded.askback, connection, APPS);
  return { guarded, client, askback: guarded.askback, traffic, ...(await drawApp(client, call, options)) };
}

test.each([OVER_HTTP, { transport: "stdio", version: "2026-07-28" }])(
  "in $version over $transport, the App takes a missing value after a bad one, and tells the model",
  async (connection) => {
    const { askback, page, app, told, button } = await open(BOOKING, {}, connection);
    const seats = app.getByRole("textbox", { name: "Seats" });
    expect(await app.getByRole("textbox", { name: "Room" }).inputValue()).toBe("Loft");
    await seats.fill("0");
    await button("Submit").click();
    await expect.poll(() => seats.getAttribute("aria-invalid")).toBe("true");
    await descriptionOf(seats).toContain("1");
    await expectAccessible(page, "app-form", app);
    expect(told.messages).toEqual([]);

    await seats.fill("6");
    await seats.press("Enter");
    await textOf(app.getByRole("status")).toContain("Booked Loft for 6.");
    expect(askback.records("book_room")).toMatchObject([{ room: "Loft", seats: 6 }]);
    await expect.poll(() => told.messages).toEqual([expect.not.stringContaining("Booked")]);
    expect(told.contexts).toEqual([expect.stringContaining("Booked Loft for 6.")]);
    await expectAccessible(page, "app-done", app);
  },
);

test("an approval in the App shows the values, fits a phone, and runs only at Approve", async () => {
  const { askback, page, app, result, button } = await open(PAYMENT, { device: PHONE });
  const { key } = result._meta["askback/question"] as { key: string };
  expect(JSON.stringify([result.content, result.structuredContent])).not.toContain(key);
  await textOf(app.getByRole("group", { name: "What will be done" })).toMatch(/Tilbury Rope[^]*250/);
  const overflow = () =>
    app.locator("html").evaluate((root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]);
  await expect.poll(overflow).toEqual([0, 0]);
  await expectAccessible(page, "app-approval", app);
  expect(askback.records("pay_supplier")).toEqual([]);
  await button("Approve").click();
  await textOf(app.getByRole("status")).toContain("Paid 250 to Tilbury Rope.");
  expect(askback.records("pay_supplier")).toHaveLength(1);
});

test("declining in the App runs nothing, and the model is told", async () => {
  const { askback, app, told, button } = await open(PAYMENT);
  await button("Decline").click();
  await app.getByRole("heading", { name: "Declined" }).waitFor();
  await expect.poll(() => told.messages).toEqual([expect.stringContaining("I declined")]);
  expect(askback.records("pay_supplier")).toEqual([]);
});

test("a host that keeps no context gets the outcome in the message", async () => {
  const { told, button } = await open(PAYMENT, { capabilities: { serverTools: {}, message: { text: {} } } });
  await button("Approve").click();
  await expect.poll(() => told.messages).toEqual([expect.stringContaining("Paid 250 to Tilbury Rope.")]);
});

test("under a host that takes no messages, the user is asked to tell the model", async () => {
  const { app, button } = await open(PAYMENT, { capabilities: { serverTools: {} } });
  await button("Approve").click();
  await textOf(app.getByRole("status")).toMatch(/Paid 250[^]*Tell the assistant/);
});

test("the App takes no secret, and has the host open the page", async () => {
  const { guarded, traffic, page, app, told, button } = await open(INVOICE, { device: PHONE });
  await countOf(app.locator("input")).toBe(0);
  await button("Open the secure page").click();
  await expect.poll(() => told.links).toHaveLength(1);
  await textOf(app.locator("body")).toContain(told.links[0]);
  await expectAccessible(page, "app-link", app);
  await giveSecret(await visit(told.links[0], TOKEN));
  await textOf(app.getByRole("status")).toContain("Fetched INV-204");
  await countOf(button("Decline")).toBe(0);
  await expectAccessible(page, "app-link-done", app);
  await button("I have answered").click();
  await expect.poll(() => told.messages).toHaveLength(1);
  guarded.expectContained({ traffic, told });
});

test("a call that asks nothing shows its message, and tells the model nothing more", async () => {
  const { app, told } = await open({ name: "book_room", arguments: { room: "<b>Loft</b>", seats: 2 } });
  await textOf(app.getByRole("status")).toContain("Booked <b>Loft</b> for 2.");
  expect(told).toEqual({ messages: [], contexts: [], links: [] });
});

test("a card whose question was answered in words shows the outcome, and tells the model nothing", async () => {
  const { client, app, result, told, button } = await open(BOOKING);
  const { continuation } = result.structuredContent as { continuation: string };
  await client.callTool({ name: "book_room", arguments: { continuation, user_message: "4" } });
  await textOf(app.getByRole("status")).toContain("Booked Loft for 4.");
  await countOf(button("Submit")).toBe(0);
  expect(told.messages).toEqual([]);
});

test("a card that expires says so, and keeps what was typed", async () => {
  const { page, app } = await open({ name: "renew_lease", arguments: {} });
  await app.getByRole("textbox", { name: "Tenant" }).fill("Medway Glass");
  await app.getByRole("heading", { name: "Expired" }).waitFor();
  await textOf(app.getByRole("group", { name: "What you had entered" })).toMatch(/Tenant\s+Medway Glass/);
  await expectAccessible(page, "app-expired", app);
});

test("a Decline with the App's first key counts, though the page has moved on to a later question", async () => {
  const { guarded, client, result } = await open(INVOICE);
  const { key, url } = result._meta["askback/question"] as { key: string; url: string };
  const page = await visit(url, TOKEN);
  await keyField(page).fill("too-short");
  await keyField(page).press("Enter");
  await descriptionOf(keyField(page)).toContain("12");
  const declined = await client.callTool({ name: "askback_answer", arguments: { key, action: "decline" } });
  expect(declined.structuredContent).toMatchObject({ status: "declined" });
  await page.getByRole("heading", { name: "Declined" }).waitFor();
  expect(guarded.keys).toEqual([]);
});
