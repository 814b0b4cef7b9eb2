// The pages in other languages than English. These tests read the pages' own words, not the engine's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, newPage, PHONE, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";
import { Guarded, INVOICE, keyField, linkIn, PAYMENT, SECRET, visit } from "../support/guarded.ts";
import { APPS, drawApp } from "../support/host.ts";
import { connectWith } from "../support/mcp.ts";

const CATALOGUES = join(import.meta.dirname, "../../../crates/askback-core/languages");
const CODES = readdirSync(CATALOGUES).map((file) => file.replace(".ftl", ""));
const OVER_HTTP = { transport: "http", version: "2025-11-25" };

const languageOf = (page: Page) => page.locator("html").getAttribute("lang");

/** The text of each part of the page that sticks out of the window's sides. */
function overflowOf(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("button, label, h1, h2, p, span")]
      .filter((element) => element.getBoundingClientRect().right > document.documentElement.clientWidth)
      .map((element) => element.textContent),
  );
}

test("a German browser gets a German chat, whose form fits a phone", async () => {
  const chat = await openChat(undefined, { ...PHONE, locale: "de-DE" });
  const { page } = chat;
  await page.getByRole("heading", { name: "Was möchten Sie tun?" }).waitFor();
  expect(await languageOf(page)).toBe("de");
  await page.getByRole("textbox", { name: "Nachricht" }).fill("Create a contract with Acme starting 2031-03-01");
  const sent = page.waitForRequest("**/messages");
  await chat.button("Senden").click();
  expect((await sent).postDataJSON()).toMatchObject({ language: "de" });

  await descriptionOf(chat.field("Vendor name")).toMatch(/Aus Ihrer Nachricht|Bitte prüfen/);
  await descriptionOf(chat.field("Amount")).toContain("Mindestens 0");
  await textOf(chat.form.getByRole("timer")).toMatch(/^Noch \d+ (Min|Std)\.$/);
  await countOf(chat.form.getByRole("radio", { name: "Nein" })).toBe(1);
  expect(await overflowOf(page)).toEqual([]);
  await expectAccessible(page, "german-form");

  await chat.field("Amount").fill("1250");
  await chat.button("Absenden").click();
  await textOf(chat.log).toContain("Erledigt");
  expect(chat.askback.records("create_contract")).toMatchObject([{ vendor_name: "Acme", amount: 1250 }]);

  await chat.button("Menü").click();
  await expectAccessible(page, "german-menu");
  await page.getByRole("link", { name: "Auswertung" }).click();
  await textOf(page.getByRole("region", { name: "Auswertung" })).toMatch(/100\s%\s+1 von 1 beendeten Aufruf\n/);
  expect(await overflowOf(page)).toEqual([]);
  await expectAccessible(page, "german-insights");
});

test("a browser whose language askback lacks signs in in the server's", async () => {
  const url = await new Askback(["demo", "--language", "es"]).listen();
  const page = await newPage([url], { locale: "ja-JP" });
  await page.goto(url);
  await page.getByLabel("Token").fill("not-a-token");
  await page.getByRole("button", { name: "Iniciar sesión" }).click();
  await textOf(page.getByRole("alert")).toBe("Este token no es de este servidor.");
  expect(await page.title()).toBe("Iniciar sesión · askback");
  expect(await languageOf(page)).toBe("es");
});

test("the secure page signs in in the browser's language, and then asks in its question's", async () => {
  const guarded = await new Guarded().start({ ASKBACK_LANGUAGE: "fr" });
  const { client } = await connectWith(guarded.askback, OVER_HTTP, {});
  const page = await visit(linkIn(await client.callTool(INVOICE)), undefined, PHONE);
  await page.getByLabel("Token").fill(TOKEN);
  await page.getByRole("button", { name: "Sign in" }).click();

  await textOf(page.getByRole("form")).toContain(`Votre secret est envoyé à ${guarded.backend}. Aucun modèle`);
  expect(await languageOf(page)).toBe("fr");
  expect(await overflowOf(page)).toEqual([]);
  await expectAccessible(page, "french-page");
  await keyField(page).fill(SECRET);
  await page.getByRole("button", { name: "Valider" }).click();
  await page.getByRole("heading", { name: "Terminé" }).waitFor();
  expect(guarded.keys).toEqual([SECRET]);
});

test("the App is in its question's language, and speaks for the user in it", async () => {
  const guarded = await new Guarded().start({ ASKBACK_LANGUAGE: "it" });
  const { client } = await connectWith(guarded.askback, OVER_HTTP, APPS);
  const { app, button, told } = await drawApp(client, PAYMENT);
  expect(await app.locator("html").getAttribute("lang")).toBe("it");
  await button("Rifiuta").click();
  await app.getByRole("heading", { name: "Rifiutato" }).waitFor();
  await expect.poll(() => told.messages).toEqual([expect.stringMatching(/^Ho rifiutato «/)]);
});

/** The names of the variables in each of a catalogue's `web-` messages, by id. */
function variablesIn(code: string): Record<string, Set<string>> {
  const messages = readFileSync(join(CATALOGUES, `${code}.ftl`), "utf8").matchAll(/^(web-\S+) =(.*(?:\n .*)*)/gm);
  return Object.fromEntries([...messages].map(([, id, text]) => [id, new Set(text.match(/\$\w+/g))]));
}

test.each(CODES.filter((code) => code !== "en"))("each web message in %s has the variables of English", (code) => {
  expect(variablesIn("en")).toMatchObject(variablesIn(code));
});
