// Files in the chat, on the page and in the MCP App.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { Askback, BINARY, TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, expectFocus, PHONE, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";
import { visit } from "../support/guarded.ts";
import { APPS, drawApp } from "../support/host.ts";
import { connectWith } from "../support/mcp.ts";
import { serve } from "../support/serve.ts";

const SERVE = ["serve", join(import.meta.dirname, "files.yaml")];
const UPLOADS = "**/api/files?*";
const TAXI = pdf("taxi.pdf");

function pdf(name: string, size = 2500) {
  return { name, mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.7".padEnd(size)) };
}

async function openForm(env: Record<string, string> = {}, options?: BrowserContextOptions) {
  const chat = await openChat(new Askback(SERVE, env), options);
  await chat.say("Claim an expense");
  await chat.field("Amount").fill("42");
  const picker = (label: string) => chat.form.getByLabel(label, { exact: true });
  return { chat, receipt: picker("Receipt"), extras: picker("Other papers") };
}

async function downloaded(page: Page, link: Locator): Promise<{ name: string; buffer: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

test("a file is picked by keyboard, shown in the approval, and downloaded from the records", async () => {
  const { chat, receipt } = await openForm();
  // Playwright takes a moment to begin catching the browser's dialog.
  const chooser = chat.page.waitForEvent("filechooser");
  await chat.field("Amount").fill("420");
  await chat.page.keyboard.press("Tab");
  await expectFocus(receipt);
  await chat.page.keyboard.press("Enter");
  await (await chooser).setFiles(TAXI);
  await descriptionOf(receipt).toContain("taxi.pdf 2.5 kB");
  await expectAccessible(chat.page, "file-picked");

  await chat.button("Submit").press("Enter");
  await textOf(chat.form.getByRole("group", { name: "What will be done" })).toMatch(/Receipt\s+taxi.pdf 2.5 kB/);
  await expectAccessible(chat.page, "file-approval");
  await chat.button("Approve").press("Enter");
  await textOf(chat.replies).toContain("Claimed 420 with taxi.pdf (2.5 kB).");
  await textOf(chat.log).not.toContain("file_");

  const tool = await chat.tool("Claim expense");
  await tool.getByRole("button", { name: "Records" }).click();
  const link = tool.getByRole("link", { name: "taxi.pdf" });
  expect(await downloaded(chat.page, link)).toEqual({ name: TAXI.name, buffer: TAXI.buffer });
  await expectAccessible(chat.page, "file-record");
});

test("a list takes several files, lets one go, outlives a reload and fits a phone", async () => {
  const { chat, receipt, extras } = await openForm({}, PHONE);
  const longName = `<b>${"boarding-pass-".repeat(5)}.pdf`;
  await receipt.setInputFiles(TAXI);
  await extras.setInputFiles([pdf("hotel.pdf"), pdf("wrong.pdf"), pdf(longName)]);
  await chat.form.getByRole("link", { name: longName }).waitFor();
  await chat.button("Remove wrong.pdf").press("Enter");
  await expectFocus(extras);
  await chat.page.reload();
  await countOf(chat.form.getByRole("link")).toBe(3);
  expect(await chat.form.evaluate((form) => form.scrollWidth <= form.clientWidth)).toBe(true);
  await expectAccessible(chat.page, "file-list-phone");
  await chat.button("Submit").click();
  await textOf(chat.replies).toContain("Claimed 42");
  expect(chat.askback.records("claim_expense")).toMatchObject([{ extras: [{ name: "hotel.pdf" }, { name: longName }] }]);
});

test("a file of the wrong type is refused beside its field, and the form keeps its values", async () => {
  const { chat, receipt } = await openForm();
  await receipt.setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("words") });
  await chat.form.getByRole("link", { name: "notes.txt" }).waitFor();
  await chat.button("Submit").click();
  await descriptionOf(receipt).toContain("“notes.txt” is of the wrong type (text/plain).");
  await expectFocus(receipt);
  expect(await chat.field("Amount").inputValue()).toBe("42");
  await expectAccessible(chat.page, "file-wrong-type");

  await receipt.setInputFiles(TAXI);
  await descriptionOf(receipt).not.toContain("wrong type");
  await chat.button("Submit").click();
  await textOf(chat.replies).toContain("Claimed 42 with taxi.pdf");
});

test("a file that is too large for its field or for the server says so, and replaces nothing", async () => {
  const { chat, receipt, extras } = await openForm({ ASKBACK_MAX_FILE: "1MB" });
  await receipt.setInputFiles(TAXI);
  await chat.form.getByRole("link", { name: "taxi.pdf" }).waitFor();
  await receipt.setInputFiles(pdf("scan.pdf", 10_001));
  await descriptionOf(receipt).toMatch(/“scan.pdf” was not uploaded.*The limit is 10 kB.*taxi.pdf/);
  await extras.setInputFiles(pdf("film.pdf", 20_000_000));
  await descriptionOf(extras).toMatch(/“film.pdf” was not uploaded.*The limit is 1 MB/);
  expect(await chat.field("Amount").inputValue()).toBe("42");
  await expectAccessible(chat.page, "file-too-large");
});

test("a form waits for an upload, and one that is cut off can be made again", async () => {
  const { chat, receipt } = await openForm();
  let cut: () => Promise<void>;
  await chat.page.route(UPLOADS, (route) => void (cut = () => route.abort()), { times: 1 });
  await receipt.setInputFiles(TAXI);
  await chat.form.getByRole("progressbar", { name: "Uploading taxi.pdf" }).waitFor();
  await chat.button("Submit").click();
  await textOf(chat.form).toContain("“taxi.pdf” was still uploading.");
  await expectAccessible(chat.page, "file-uploading");
  await cut();
  await descriptionOf(receipt).toContain("The upload was cut off.");

  await receipt.setInputFiles(TAXI);
  await chat.form.getByRole("link", { name: "taxi.pdf" }).waitFor();
  await chat.button("Submit").click();
  await textOf(chat.replies).toContain("Claimed 42 with taxi.pdf");
});

test("another user's file is refused, and the form keeps its values", async () => {
  const { chat, receipt } = await openForm({ ASKBACK_TOKENS: `tester:${TOKEN},other:other-token` });
  // As when someone else has signed in, in another tab, while the file was picked.
  const asOther = (route) => route.continue({ headers: { authorization: "Bearer other-token" } });
  await chat.page.route(UPLOADS, asOther);
  await receipt.setInputFiles(TAXI);
  await chat.form.getByRole("link", { name: "taxi.pdf" }).waitFor();
  await chat.button("Submit").click();
  await descriptionOf(receipt).toContain("That is not one of your files");
  expect(await chat.field("Amount").inputValue()).toBe("42");
});

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, each row has its own file, and only the wrong one is asked for again", async (screen, options) => {
  const chat = await openChat(new Askback(SERVE), options);
  const cell = (name: string) => chat.form.getByLabel(name, { exact: true });
  await chat.say("Log costs");
  await cell("Line 1, Price").fill("12");
  await cell("Line 1, Scan").setInputFiles(TAXI);
  await chat.button("Add another").click();
  await cell("Line 2, Price").fill("30");
  await cell("Line 2, Scan").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("words") });
  await countOf(chat.form.getByRole("link")).toBe(2);
  await chat.button("Submit").click();
  await descriptionOf(cell("Line 2, Scan")).toContain("wrong type");
  await descriptionOf(cell("Line 1, Scan")).toContain("taxi.pdf");
  await expectAccessible(chat.page, `file-rows-${screen}`);

  await cell("Line 2, Scan").setInputFiles(pdf("hotel.pdf"));
  await chat.form.getByRole("link", { name: "hotel.pdf" }).waitFor();
  await chat.button("Submit").click();
  await textOf(chat.form.getByRole("row")).toMatch(/12\s+taxi.pdf \(2.5 kB\)\s+30\s+hotel.pdf/);
  await expectAccessible(chat.page, `file-rows-approval-${screen}`);
  await chat.button("Approve").click();
  await countOf(chat.form).toBe(0);
  await textOf(chat.banners).toContain("hotel.pdf");
  await textOf(chat.log).not.toContain("file_");
  const lines = [{ scan: { name: "taxi.pdf" } }, { scan: { name: "hotel.pdf" } }];
  expect(chat.askback.records("log_costs")).toMatchObject([{ lines }]);
});

test("a backend's file is a link in the chat", async () => {
  const headers = { "content-type": "application/pdf", "content-disposition": 'attachment; filename="May.pdf"' };
  const backend = await serve((_request, response) => void response.writeHead(200, headers).end(TAXI.buffer));
  const chat = await openChat(new Askback(SERVE, { BACKEND_URL: backend }));
  await chat.say("Get the statement");
  const link = chat.log.getByRole("link", { name: "May.pdf" });
  expect(await downloaded(chat.page, link)).toEqual({ name: "May.pdf", buffer: TAXI.buffer });
  await expectAccessible(chat.page, "file-download");
});

test("beside stdio, the page takes a file too", async () => {
  const askback = new Askback(SERVE, { BROWSER: "true" });
  const { client } = await connectWith(askback, { transport: "stdio", version: "2026-07-28" }, {});
  await client.callTool({ name: "claim_expense", arguments: { amount: 42 } });
  const page = await visit(execFileSync(BINARY, ["open"], { env: askback.env, encoding: "utf8", stdio: "pipe" }).trim());
  await page.getByLabel("Receipt", { exact: true }).setInputFiles(TAXI);
  await page.getByRole("link", { name: "taxi.pdf" }).waitFor();
  await page.getByRole("button", { name: "Submit" }).click();
  await textOf(page.getByRole("status")).toContain("Claimed 42 with taxi.pdf");
});

test("the App links to the page, which takes the file", async () => {
  const askback = new Askback(SERVE);
  const { client } = await connectWith(askback, { transport: "http", version: "2025-11-25" }, APPS);
  const { told, button } = await drawApp(client, { name: "claim_expense", arguments: { amount: 42 } });
  await button("Open the secure page").click();
  await expect.poll(() => told.links.length).toBe(1);

  const page = await visit(told.links[0], TOKEN, PHONE);
  await page.getByLabel("Receipt", { exact: true }).setInputFiles(TAXI);
  await page.getByRole("link", { name: "taxi.pdf" }).waitFor();
  await expectAccessible(page, "file-page-phone");
  await page.getByRole("button", { name: "Submit" }).click();
  await textOf(page.getByRole("status")).toContain("Claimed 42 with taxi.pdf");
});
