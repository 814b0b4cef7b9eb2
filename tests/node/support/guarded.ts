// askback over the tools that need secrets and approvals, with a backend that echoes the key it is sent.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { Askback, TOKEN } from "./askback.ts";
import { newPage } from "./browser.ts";
import { serve } from "./serve.ts";

export const SECRET = "bk-7Qx2-never-to-be-seen";
export const OTHER_TOKEN = "a-token-for-another-user";
export const INVOICE = { name: "fetch_invoice", arguments: { number: "INV-204" } };
export const PAYMENT = { name: "pay_supplier", arguments: { supplier: "Tilbury Rope", amount: 250 } };

export class Guarded {
  /** The key of each request that the backend got. */
  readonly keys: string[] = [];
  askback: Askback;
  backend = "";
  /** The body of each request that the backend got. */
  readonly bodies: string[] = [];
  /** The backend answers with this status, once it is there. */
  status: number | Promise<number> = 200;

  async start(env: Record<string, string> = {}): Promise<this> {
    this.backend = await serve(async (request, response) => {
      const key = String(request.headers["x-billing-key"]);
      this.keys.push(key);
      this.bodies.push(await text(request));
      response.writeHead(await this.status, { "content-type": "application/json" }).end(JSON.stringify({ key }));
    });
    this.askback = new Askback(["serve", join(import.meta.dirname, "../browser/guarded.yaml")], {
      BACKEND_URL: this.backend,
      ASKBACK_TOKENS: `tester:${TOKEN},other:${OTHER_TOKEN}`,
      ASKBACK_LOG_LEVEL: "trace",
      ...env,
    });
    const browser = join(this.askback.env.ASKBACK_DATA_DIR, "browser");
    writeFileSync(browser, '#!/bin/sh\necho "$1" >>"$0.links"\n', { mode: 0o755 });
    writeFileSync(`${browser}.links`, "");
    this.askback.env.BROWSER = browser;
    return this;
  }

  /** Has the backend keep each request waiting, until the returned function gives it a status. */
  hold(): (status: number) => void {
    let release: (status: number) => void;
    this.status = new Promise((resolve) => (release = resolve));
    return release;
  }

  /** The first link that askback has its `BROWSER` open. */
  async opened(): Promise<string> {
    const links = () => readFileSync(`${this.askback.env.BROWSER}.links`, "utf8");
    await expect.poll(links).toContain("\n");
    return links().split("\n")[0];
  }

  /** The secret reached the backend once, and is not in the logs, the data folder or any of `seen`. */
  expectContained(seen: Record<string, unknown>): void {
    expect(this.keys).toEqual([SECRET]);
    const files = readdirSync(this.askback.env.ASKBACK_DATA_DIR, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), "latin1")]);
    expect(files.map(([name]) => name)).toContain("askback.db");
    expect(this.askback.logs).not.toBe("");
    const places = Object.entries({ ...seen, ...Object.fromEntries(files), logs: this.askback.logs });
    expect(places.filter(([, held]) => JSON.stringify(held).includes(SECRET)).map(([name]) => name)).toEqual([]);
  }
}

/** The link to the page in a result that says "Not done yet". */
export function linkIn(result: { content: unknown }): string {
  return /http:\/\/[^\s"\\]+\/questions\/[\w.~-]*[\w~-]/.exec(JSON.stringify(result.content))[0];
}

/** Opens a link in a fresh profile, signed in if there is a token. */
export async function visit(link: string, token?: string, options?: BrowserContextOptions): Promise<Page> {
  const { origin } = new URL(link);
  const page = await newPage([origin], options);
  if (token) await page.request.post(`${origin}/api/session`, { data: { token }, failOnStatusCode: true });
  await page.goto(link);
  return page;
}

export function keyField(page: Page): Locator {
  return page.getByRole("textbox", { name: "Billing key" });
}

/** Types the secret on the page, and waits for the outcome. */
export async function giveSecret(page: Page): Promise<void> {
  await keyField(page).fill(SECRET);
  await page.getByRole("button", { name: "Submit" }).click();
  await page.getByRole("heading", { name: "Done" }).waitFor();
}

/** All that a page keeps or shows. */
export function heldBy(page: Page): Promise<string> {
  return page.evaluate(() =>
    JSON.stringify([location.href, { ...localStorage }, { ...sessionStorage }, document.body.innerText]),
  );
}
