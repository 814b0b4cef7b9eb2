// The chat with a real llama.cpp server. `.ci/run real-model` runs this.
import { expect, test } from "vitest";
import { Askback, TOOLS } from "../support/askback.ts";
import { openChat } from "../support/chat.ts";

const MODEL_URL = process.env.ASKBACK_TEST_MODEL_URL;
/** A small model on one busy core reads its prompt slowly. */
const WAIT_MS = 120_000;

test.skipIf(!MODEL_URL)(
  "a real model's text grows on the page as it is written",
  { timeout: 2 * WAIT_MS },
  async () => {
    const env = { ASKBACK_MODEL: "openai/small", ASKBACK_MODEL_URL: MODEL_URL, ASKBACK_MODEL_ROLE: "assist" };
    const chat = await openChat(new Askback(["serve", TOOLS], env));
    const drafts = await chat.region.evaluateHandle((region) => {
      const seen = new Set<string>();
      const note = () => seen.add(region.querySelector("[aria-busy=true]")?.textContent.trim() ?? "");
      new MutationObserver(note).observe(region, { subtree: true, childList: true, characterData: true });
      return seen;
    });
    await chat.say("Tell me about the sea.");
    const seen = () => drafts.evaluate((all) => [...all].filter(Boolean));
    await expect.poll(async () => (await seen()).length, { timeout: WAIT_MS }).toBeGreaterThanOrEqual(3);
    const [first, , third] = await seen();
    expect(third.slice(0, first.length)).toBe(first);
  },
);
