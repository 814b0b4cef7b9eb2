// The chat page, by the roles and names that a screen reader gives its parts.
import { join } from "node:path";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { Askback, TOKEN } from "./askback.ts";
import { countOf, newPage } from "./browser.ts";
import { ScriptedModel, type Turn } from "./model.ts";

export const CHAT_TOOLS = join(import.meta.dirname, "../browser/tools.yaml");
export const SCREEN_TOOLS = join(import.meta.dirname, "../browser/screens.yaml");

export class Chat {
  readonly log: Locator;
  readonly form: Locator;
  readonly composer: Locator;
  readonly replies: Locator;
  readonly banners: Locator;
  /** The transcript, with the text that is still streaming in. */
  readonly region: Locator;

  constructor(
    readonly page: Page,
    readonly askback: Askback,
  ) {
    this.log = page.getByRole("log");
    this.form = this.log.getByRole("form");
    this.composer = page.getByRole("textbox", { name: "Message", exact: true });
    this.replies = page.getByRole("article", { name: "Assistant" });
    this.banners = page.getByRole("group", { name: "Parameters Selected" });
    this.region = page.getByRole("region", { name: "Chat", exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.form.getByRole("textbox", { name });
  }

  question(name: string): Locator {
    return this.log.getByRole("form", { name });
  }

  /** Sends a message, and waits until it is in the transcript. */
  async say(text: string): Promise<void> {
    const said = this.page.getByRole("article", { name: "You" });
    const before = await said.count();
    await this.composer.fill(text);
    await this.button("Send").click();
    await countOf(said).toBe(before + 1);
  }

  /** Picks an option of the open form, and submits it. */
  async pick(option: string): Promise<void> {
    await this.form.getByRole("radio", { name: option }).check();
    await this.button("Submit").click();
  }

  /** Opens the first call of a tool, and gives the call. */
  async expand(tool: string): Promise<Locator> {
    const call = this.log.getByRole("group", { name: "Tool call" }).filter({ hasText: tool }).first();
    await call.getByRole("button", { name: tool, expanded: false }).click();
    return call;
  }

  /** Opens the tools panel, and gives one tool's part of it. */
  async tool(title: string): Promise<Locator> {
    await this.button("Tools").click();
    return this.page.getByRole("dialog", { name: "Tools" }).getByRole("region", { name: title });
  }

  /** Starts a tool from the tools panel, with nothing filled in. */
  async try(title: string): Promise<void> {
    await this.page.locator("header [aria-haspopup=dialog]").click();
    await this.page.getByRole("region", { name: title }).getByRole("button").first().click();
  }

  /** Another tab of the same browser, by default on the same conversation. */
  async newTab(url = this.page.url()): Promise<Chat> {
    const page = await this.page.context().newPage();
    await page.goto(url);
    return new Chat(page, this.askback);
  }
}

/** Starts `askback`, and opens its chat, signed in. */
export async function openChat(askback = new Askback(["demo"]), options?: BrowserContextOptions): Promise<Chat> {
  const url = await askback.listen();
  const page = await newPage([url], options);
  await page.request.post(`${url}/api/session`, { data: { token: TOKEN }, failOnStatusCode: true });
  await page.goto(url);
  return new Chat(page, askback);
}

/** The chat over the tests' own tools, with a model that takes these turns. */
export async function openWithModel(...turns: Turn[]): Promise<{ chat: Chat; model: ScriptedModel }> {
  const model = await new ScriptedModel().listen();
  model.next(...turns);
  const env = {
    ASKBACK_MODEL: "openai/scripted",
    ASKBACK_MODEL_URL: model.url,
    ASKBACK_MODEL_ROLE: "assist",
    ASKBACK_LOG_LEVEL: "error",
  };
  return { chat: await openChat(new Askback(["serve", CHAT_TOOLS], env)), model };
}
