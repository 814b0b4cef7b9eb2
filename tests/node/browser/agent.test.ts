// A model runs tools, pauses on its questions, and carries on with the answers.
import { expect, test } from "vitest";
import { countOf, expectAccessible, textOf } from "../support/browser.ts";
import { openWithModel } from "../support/chat.ts";
import { asks, calls, fails, recaps, says } from "../support/model.ts";

test("a model asks three questions between its other calls, and its answer uses all three", async () => {
  const { chat, model } = await openWithModel(
    (stream) => {
      stream.say("Let me see what there is.").call("search_catalogue", { query: "templates" });
      stream.call("search_catalogue", { query: "connectors" }).end();
    },
    asks("What should the agent watch?", ["Our cloud bills", "The office network"]),
    calls("search_catalogue", { query: "ScienceLogic" }),
    asks("How can it reach the data?", ["Through a REST API", "From a database"]),
    asks("What should it do first?", ["Sort the alerts", "Write a weekly report"]),
    recaps,
  );
  await chat.say("I'm looking to build an agent");
  await textOf(chat.question("What should the agent watch?").getByRole("timer")).toMatch(/min left/);
  expect(model.requests).toHaveLength(2);
  await expectAccessible(chat.page, "question");
  await chat.field("None of the above? Type your own answer here").fill("ScienceLogic");
  await chat.button("Submit").click();

  await textOf(chat.banners).toContain("ScienceLogic");
  await textOf(await chat.expand("ask_user_question")).toContain('"user_answer": "ScienceLogic"');
  await chat.pick("Through a REST API");
  await chat.question("What should it do first?").waitFor();
  await chat.say("Close duplicate tickets");

  await textOf(chat.replies.last()).toMatch(
    /Recap: .*Found templates.*Found connectors.*ScienceLogic.*Found ScienceLogic.*a REST API.*Close duplicate tickets/,
  );
  await countOf(chat.banners).toBe(3);
  await countOf(chat.form).toBe(0);
  await expectAccessible(chat.page, "answered");
});

test("a value that the model made up is shown before anything is saved", async () => {
  const { chat } = await openWithModel(calls("save_note", { text: "Order more toner" }), recaps);
  await chat.say("Jot something down for me");
  await textOf(chat.form).toContain("Please check");
  expect(await chat.field("Text").inputValue()).toBe("Order more toner");
  await chat.button("Decline").click();
  await textOf(chat.replies.last()).toMatch(/Recap: .*declined/i);
  expect(chat.askback.records("save_note")).toEqual([]);
});

test("two questions that are asked at once can be answered in either order", async () => {
  const { chat } = await openWithModel((stream) => {
    stream.call("ask_user_question", { question: "Which day?", options: ["Monday", "Friday"] });
    stream.call("ask_user_question", { question: "Which room?", options: ["Atrium", "Loft"] }).end();
  }, recaps);
  await chat.say("Set up a meeting");
  await chat.question("Which room?").getByRole("radio", { name: "Loft" }).check();
  await chat.question("Which room?").getByRole("button", { name: "Submit" }).click();
  await textOf(chat.banners).toContain("Loft");
  await chat.pick("Friday");
  await textOf(chat.replies.last()).toMatch(/Recap: .*Friday.*Loft/);
});

test("a model's error can be retried, and the action before it is not repeated", async () => {
  const { chat } = await openWithModel(calls("save_note", { text: "buy rope" }), fails(401), says("It is saved."));
  await chat.say("Note down: buy rope");
  await textOf(chat.log).toContain("The model gave no answer");
  await expectAccessible(chat.page, "model-error");
  await chat.button("Retry").click();
  await textOf(chat.replies).toBe("It is saved.");
  await textOf(chat.log).not.toContain("The model gave no answer");
  expect(chat.askback.records("save_note")).toHaveLength(1);
});

test.each(["destroy", "end"] as const)("a stream cut by %s() runs nothing, and can be retried", async (cut) => {
  const { chat, model } = await openWithModel();
  const held = model.held();
  await chat.say("Note down: buy rope");
  const stream = (await held).say("One moment").call("save_note", { text: "buy rope" });
  await textOf(chat.region).toContain("One moment");
  stream.response[cut]();
  model.next(says("Here I am again."));
  await chat.button("Retry").click();
  await textOf(chat.replies).toBe("Here I am again.");
  await textOf(chat.region).not.toContain("One moment");
  expect(chat.askback.records("save_note")).toEqual([]);
});

test("Stop hangs up on the model and keeps its text, and the chat goes on", async () => {
  const { chat, model } = await openWithModel();
  const held = model.held();
  await chat.say("Tell me a story");
  const stream = (await held).say("There was a **lighthouse**");
  await textOf(chat.region).toContain("There was a lighthouse");
  await expectAccessible(chat.page, "streaming");
  await chat.button("Stop").click();
  await expect.poll(() => stream.response.closed).toBe(true);
  await textOf(chat.log).toMatch(/There was a lighthouse\s+Stopped/);
  model.next(says("The end."));
  await chat.say("Finish it");
  await textOf(chat.replies.last()).toBe("The end.");
});
