// A whole order, with lines and a PDF, against a FastAPI app that refuses one line.
import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { descriptionOf, expectAccessible, expectFocus, PHONE, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";

const PYTHON = resolve(import.meta.dirname, "../../../.venv/bin/python");
const QUOTE = {
  name: "quote.pdf",
  mimeType: "application/pdf",
  buffer: Buffer.concat([Buffer.from("%PDF-1.7\n"), randomBytes(300_000)]),
};
const ORDER = {
  lines: [
    { product: "Bolts", quantity: 40, price: 12.5 },
    { product: "Hinges", quantity: 90, price: 300 },
    { product: "Paint", quantity: 2, price: 45.25 },
  ],
  quote: { name: QUOTE.name, sha256: createHash("sha256").update(QUOTE.buffer).digest("hex") },
};

async function startBackend(): Promise<{ askback: Askback; orders: () => Promise<unknown> }> {
  const args = ["-B", "-m", "uvicorn", "orders:app", "--port", "0", "--app-dir", import.meta.dirname];
  const child = spawn(PYTHON, args, { stdio: ["ignore", "ignore", "pipe"] });
  onTestFinished(() => void child.kill());
  for await (const line of createInterface(child.stderr)) {
    const BACKEND_URL = /running on (\S+)/.exec(line)?.[1];
    if (!BACKEND_URL) continue;
    const askback = new Askback(["serve", join(import.meta.dirname, "order.yaml")], { BACKEND_URL });
    return { askback, orders: async () => (await fetch(`${BACKEND_URL}/orders`)).json() };
  }
  throw new Error("the backend ended before it listened");
}

/** Presses Tab, or another key, until `control` has the focus. */
async function tabTo(control: Locator, key = "Tab"): Promise<void> {
  const hasFocus = (): Promise<boolean> => control.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 40 && !(await hasFocus()); presses++) await control.page().keyboard.press(key);
  await expectFocus(control);
}

test.each<[string, BrowserContextOptions]>([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, an order is entered, mended and approved by keyboard alone", async (screen, options) => {
  const { askback, orders } = await startBackend();
  const chat = await openChat(askback, options);
  const { keyboard } = chat.page;
  const control = (name: string): Locator => chat.form.getByLabel(name, { exact: true });
  const press = async (name: string): Promise<void> => {
    await tabTo(chat.button(name));
    await keyboard.press("Enter");
  };
  const chooser = chat.page.waitForEvent("filechooser");

  await tabTo(chat.composer);
  await keyboard.type("Place an order\n");
  await expectFocus(control("Line 1, Product"));
  // Enter goes to the next cell, and from the last to "Add another".
  await keyboard.type("Bolts\n40\n12.5\n\n");
  await keyboard.type("Hinges\n900\n300\n\n");
  await keyboard.type("Paint\n2\n45.25");
  await tabTo(control("Quote"));
  await keyboard.press("Enter");
  await (await chooser).setFiles(QUOTE);
  await descriptionOf(control("Quote")).toContain("quote.pdf");
  await expectAccessible(chat.page, `order-filled-${screen}`);
  await press("Submit");
  await press("Approve");

  await descriptionOf(control("Line 2, Quantity")).toContain("Only 100 are in stock");
  await expectFocus(control("Line 2, Quantity"));
  expect(await chat.form.locator("[aria-invalid=true]").count()).toBe(1);
  await expectAccessible(chat.page, `order-refused-${screen}`);
  await keyboard.press("Control+a");
  await keyboard.type("90");
  await press("Submit");

  const summary = chat.form.getByRole("group", { name: "What will be done" });
  await textOf(summary).toMatch(/Bolts\s+40\s+12.5\s+Hinges\s+90\s+300\s+Paint\s+2\s+45.25[^]*quote.pdf[^]*Total\s+357.75/);
  await expectAccessible(chat.page, `order-approval-${screen}`);
  expect(await orders()).toEqual([]);
  await press("Approve");
  await textOf(chat.replies).toContain("PO-1");
  await expectAccessible(chat.page, `order-done-${screen}`);
  expect(await orders()).toEqual([ORDER]);
});

test("the same order is placed in words, with its PDF given by id", async () => {
  const { askback, orders } = await startBackend();
  const url = await askback.listen();
  const headers = { authorization: `Bearer ${TOKEN}` };
  let conversation_id: string | undefined;
  async function say(message: string): Promise<{ status: string; message: string }> {
    const body = JSON.stringify({ message, conversation_id });
    const reply = await (await fetch(`${url}/chat`, { method: "POST", headers, body })).json();
    conversation_id = reply.conversation_id;
    return reply;
  }

  for (const words of ["Place an order", "Bolts", "40", "12.5", "yes", "Hinges", "900", "300", "yes", "Paint", "2"]) {
    expect((await say(words)).status).toBe("follow_up");
  }
  expect((await say("45.25")).message).toMatch(/another/i);
  expect((await say("no")).status).toBe("page");
  const upload = await fetch(`${url}/api/files?name=${QUOTE.name}`, { method: "POST", headers, body: QUOTE.buffer });
  expect((await say((await upload.json()).id)).message).toMatch(/quote.pdf[^]*357.75/);

  expect((await say("yes")).message).toContain("Only 100 are in stock");
  expect((await say("90")).message).toMatch(/Hinges[^]*357.75/);
  expect(await orders()).toEqual([]);
  expect(await say("yes")).toMatchObject({ status: "done", message: expect.stringContaining("PO-1") });
  expect(await orders()).toEqual([ORDER]);
});
