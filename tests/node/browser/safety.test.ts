// Who gets in, and what text can't do. Every browser test also fails on a logged error or a request to elsewhere.
import { expect, test } from "vitest";
import { Askback, TOKEN } from "../support/askback.ts";
import { countOf, descriptionOf, expectAccessible, newPage, textOf } from "../support/browser.ts";
import { Chat, openWithModel } from "../support/chat.ts";
import { asks, calls, says } from "../support/model.ts";

const MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script><b>bold</b> &amp;";
const ELEMENTS = "img[src=x], img[alt=chart], script, b, iframe, style";

test("a wrong token is refused, the right one signs in, and signing out lasts", async () => {
  const askback = new Askback(["demo"]);
  const page = await newPage([await askback.listen()]);
  const chat = new Chat(page, askback);
  await page.goto(askback.link);
  await page.getByLabel("Token").fill("not-the-token");
  await chat.button("Sign in").click();
  await descriptionOf(page.getByLabel("Token")).toMatch(/token/);
  await expectAccessible(page, "sign-in");
  await page.getByLabel("Token").fill(TOKEN);
  await chat.button("Sign in").click();
  await chat.button("Sign out").click();
  await countOf(chat.button("Sign in")).toBe(1);
  await page.reload();
  await countOf(chat.button("Sign in")).toBe(1);
});

test("the printed link signs one browser in", async () => {
  const askback = new Askback(["demo"]);
  delete askback.env.ASKBACK_TOKENS;
  const origins = [await askback.listen()];
  const [first, second] = [await newPage(origins), await newPage(origins)];
  await first.goto(askback.link);
  await countOf(new Chat(first, askback).composer).toBe(1);
  await second.goto(askback.link);
  await textOf(second.getByRole("alert")).toContain("That link has been used");
});

test("the page's policy allows only its own files, and no framing", async () => {
  const response = await fetch(await new Askback(["demo"]).listen());
  const policy = response.headers.get("content-security-policy");
  const directives = policy.split(";").map((directive) => directive.trim());
  const strict = ["default-src 'none'", "script-src 'self'", "base-uri 'none'", "frame-ancestors 'none'"];
  expect(directives).toEqual(expect.arrayContaining(strict));
  expect(policy).not.toMatch(/unsafe|\*|http/);
});

test("markup in a message, a question, an option, a result and a record stays text", async () => {
  const { chat } = await openWithModel(
    calls("search_catalogue", { query: MARKUP }),
    calls("save_note", { text: MARKUP }),
    asks(`Really ${MARKUP}`, [MARKUP, "Something plain"]),
  );
  const planted = chat.page.locator("body").locator(ELEMENTS);
  await chat.say(MARKUP);
  await textOf(chat.page.getByRole("article", { name: "You" })).toBe(MARKUP);
  await textOf(chat.form.getByRole("heading")).toBe(`Really ${MARKUP}`);
  await textOf(await chat.expand("search_catalogue")).toContain(`Found ${MARKUP}`);
  expect(await planted.count()).toBe(0);
  await chat.pick(MARKUP);
  await textOf(chat.banners).toContain(MARKUP);
  const tool = await chat.tool("Save note");
  await tool.getByRole("button", { name: "Records" }).click();
  await textOf(tool.getByRole("table")).toContain(MARKUP);
  expect(await planted.count()).toBe(0);
});

test("a model's Markdown is drawn, but its HTML, images and script links do nothing", async () => {
  const { chat, model } = await openWithModel();
  const blocks = ["# Plan", "| Step |\n|---|\n| One |", "```\nlet x = 1;\n```", MARKUP, "[run](javascript:alert(3))"];
  model.next(says([...blocks, `![chart](${model.url}/chart.png)`, '<iframe src="/"></iframe>'].join("\n\n")));
  await chat.say("Show me a plan");
  await textOf(chat.replies.getByRole("heading")).toBe("Plan");
  await textOf(chat.replies.getByRole("cell")).toBe("One");
  await textOf(chat.replies).toContain("<img src=x onerror=alert(1)><script>alert(2)</script><b>bold</b>");
  expect(await chat.replies.locator(ELEMENTS).count()).toBe(0);
  await textOf(chat.replies.getByRole("link")).toBe("chart");
  await expectAccessible(chat.page, "markdown");
});
