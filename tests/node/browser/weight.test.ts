// What the page costs, in bytes and in changes to the document.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { countOf, textOf } from "../support/browser.ts";
import { openChat, openWithModel } from "../support/chat.ts";
import { says } from "../support/model.ts";

const MOST_BYTES = 100_000;
const MESSAGES = 1000;

test("the first load is under 100 kB on the wire", async () => {
  const chat = await openChat();
  await chat.composer.waitFor();
  const sizes = await chat.page.evaluate(() =>
    ["navigation", "resource"]
      .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
      .map(({ name, transferSize }) => ({ name, transferSize })),
  );
  expect(sizes.find(({ name }) => name.endsWith(".js")).transferSize).toBeGreaterThan(1000);
  expect(sizes.reduce((sum, { transferSize }) => sum + transferSize, 0)).toBeLessThan(MOST_BYTES);
});

/** Repeats the only exchange in the database until there are `MESSAGES`, far faster than chatting would. */
function lengthen(dataFolder: string) {
  const statement = `
    WITH RECURSIVE shifts(amount) AS (SELECT 2 UNION ALL SELECT amount + 2 FROM shifts WHERE amount + 2 < ${MESSAGES})
    INSERT INTO items (conversation, position, revision, content, is_pending) SELECT conversation, position + amount, revision, content, is_pending FROM items, shifts;
    UPDATE conversations SET revision = ${MESSAGES}`;
  // Node 20 has no SQLite.
  const program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", program, join(dataFolder, "askback.db"), statement]);
}

test("typing and streaming leave the 1,000 messages of a long transcript untouched", async () => {
  const { chat, model } = await openWithModel(says("A **short** reply, with `code`."));
  await chat.say("Say something");
  await countOf(chat.replies).toBe(1);
  lengthen(chat.askback.env.ASKBACK_DATA_DIR);
  await chat.page.reload();
  // Finding by role is slow among so many.
  const [log, composer] = [chat.page.locator("[role=log]"), chat.page.locator("textarea")];
  await countOf(log.locator("article")).toBe(MESSAGES);
  const changes = await log.evaluateHandle((element) => {
    const seen = { inside: 0, added: 0, removed: 0 };
    const observer = new MutationObserver((records) => {
      for (const { target, addedNodes, removedNodes } of records) {
        if (target !== element) seen.inside += 1;
        seen.added += addedNodes.length;
        seen.removed += removedNodes.length;
      }
    });
    observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
    return seen;
  });

  const held = model.held();
  await composer.pressSequentially("And more\n");
  const stream = await held;
  for (const word of ["first", "second", "third"]) {
    stream.say(`${word} `);
    await textOf(chat.page.locator("[aria-busy=true]")).toContain(word);
  }
  stream.end();
  await countOf(log.locator("article")).toBe(MESSAGES + 2);
  expect(await changes.jsonValue()).toEqual({ inside: 0, added: 2, removed: 0 });
  const last = log.locator("article").last();
  await expect.poll(() => last.evaluate((reply) => reply.getBoundingClientRect().bottom < innerHeight)).toBe(true);
});
