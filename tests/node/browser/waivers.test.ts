// Allowing a wrapped tool for good, and taking that back.
import { join } from "node:path";
import { expect, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { countOf, expectAccessible, textOf } from "../support/browser.ts";
import { openChat } from "../support/chat.ts";

const SERVER = join(import.meta.dirname, "../support/unhinted-server.js");

test("a tool with no hints stops asking once the user says so, and asks again when they take it back", async () => {
  const chat = await openChat(new Askback(["wrap", "--http", process.execPath, SERVER]));
  const rings = chat.log.getByText("The bell has rung.").filter({ visible: true });
  await chat.say("Ring the bell");
  await chat.form.getByLabel("Don't ask me again for this tool").check();
  await expectAccessible(chat.page, "waiver-offered");
  await chat.button("Approve").click();
  await countOf(rings).toBe(1);
  await chat.say("Ring the bell");
  await countOf(rings).toBe(2);

  await chat.button("Allowed tools").click();
  const allowed = chat.page.getByRole("dialog").getByRole("checkbox", { name: "Ring bell" });
  await expect.poll(() => allowed.isChecked()).toBe(true);
  await expectAccessible(chat.page, "waivers");
  await allowed.click();
  await expect.poll(() => allowed.isChecked()).toBe(false);
  await chat.button("Close").click();
  await chat.say("Ring the bell");
  await textOf(chat.form).toContain("Don't ask me again");
});
