// Chromium for any page under test. A test fails if its pages log an error, break their policy or reach elsewhere.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import axe from "axe-core";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Frame,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const WAIT_MS = 15_000;
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
/** Chromium itself logs each 4xx status and lost connection of the API, which a page can't prevent. */
const API_FAILURE = /^Failed to load resource.* \S+\/(api|questions)\/\S+$/;

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function launch(): Promise<Browser> {
  const executablePath =
    process.env.ASKBACK_TEST_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: FLAGS });
}

/** A blank page in a fresh profile. It and its other tabs may reach only `origins`. */
export async function newPage(origins: string[], options: BrowserContextOptions = {}): Promise<Page> {
  const defaults = { locale: "en-US", timezoneId: "UTC", reducedMotion: "reduce" } as const;
  const context = await (await (browser ??= launch())).newContext({ ...defaults, ...options });
  context.setDefaultTimeout(WAIT_MS);
  const faults: string[] = [];
  context.on("weberror", (thrown) => faults.push(`thrown: ${thrown.error().stack}`));
  context.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  context.on("console", (message) => {
    const line = `${message.text()} ${message.location().url}`;
    if (message.type() === "error" && !API_FAILURE.test(line)) faults.push(`logged: ${line}`);
  });
  context.on("request", (request) => {
    if (!origins.includes(new URL(request.url()).origin)) faults.push(`requested: ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

/** Polls the text of all that `locator` matches, as in `await textOf(log).toContain("Done")`. */
export function textOf(locator: Locator): ReturnType<typeof expect.poll<string>> {
  return expect.poll(async () => (await locator.allInnerTexts()).join("\n"));
}

/** Polls how many elements `locator` matches. */
export function countOf(locator: Locator): ReturnType<typeof expect.poll<number>> {
  return expect.poll(() => locator.count());
}

/** What a screen reader says after a control's name. */
export function descriptionOf(control: Locator): ReturnType<typeof expect.poll<string>> {
  return expect.poll(() =>
    control.evaluate((element) => element.ariaDescribedByElements?.map((part) => part.textContent).join(" ") ?? ""),
  );
}

export async function expectFocus(control: Locator): Promise<void> {
  await expect.poll(() => control.evaluate((element) => element === document.activeElement)).toBe(true);
}

/** Checks both themes with axe-core. If ASKBACK_TEST_SCREENSHOTS names a folder, a picture of each goes there. */
export async function expectAccessible(page: Page, state: string, frame: Frame = page.mainFrame()): Promise<void> {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    // A frame is told of the theme by its host, a moment later.
    if (frame.parentFrame())
      await expect.poll(() => frame.locator("html").getAttribute("data-theme")).toBe(colorScheme);
    const { violations } = await frame.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`);
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(serious, `${state}, ${colorScheme}`).toEqual([]);
    const folder = process.env.ASKBACK_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${state}-${colorScheme}.png`) });
  }
}
