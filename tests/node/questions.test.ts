// The official TypeScript client gets askback's questions answered.
import { describe, expect, test } from "vitest";
import { Askback, TOOLS } from "./support/askback.ts";
import { CONNECTIONS, connect } from "./support/mcp.ts";

const BOOK_THE_LOFT = { name: "book_room", arguments: { room: "Loft" } };

describe.each(CONNECTIONS)("$version over $transport", (connection) => {
  test("the list of tools requires nothing that the user can be asked", async () => {
    const client = await connect(new Askback(["serve", TOOLS]), connection);
    const { tools } = await client.listTools();
    expect(tools.map((tool) => [tool.name, tool.inputSchema.required])).toEqual([["book_room", undefined]]);
  });

  test("a form supplies what is missing", async () => {
    const askback = new Askback(["serve", TOOLS]);
    const required = [];
    const client = await connect(askback, connection, (form) => {
      required.push(form.requestedSchema.required);
      return { action: "accept", content: { seats: 6 } };
    });
    const result = await client.callTool(BOOK_THE_LOFT);
    expect(required).toEqual([["seats"]]);
    expect(result.content).toEqual([{ type: "text", text: "Booked Loft for 6." }]);
    expect(askback.records("book_room")).toHaveLength(1);
  });

  test("a bad value brings the form back, and the good ones are kept", async () => {
    const answers = [{ room: "Library", seats: 0 }, { seats: 2 }];
    const answer = () => ({ action: "accept" as const, content: answers.shift() });
    const client = await connect(new Askback(["serve", TOOLS]), connection, answer);
    const result = await client.callTool({ name: "book_room", arguments: {} });
    expect(result.structuredContent.arguments).toEqual({ room: "Library", seats: 2 });
  });

  test("a client without forms finishes through a follow-up, and a repeat saves nothing more", async () => {
    const askback = new Askback(["serve", TOOLS]);
    const client = await connect(askback, connection);
    const asked = await client.callTool(BOOK_THE_LOFT);
    expect(asked.content[0].text).toMatch(/^Not done yet/);
    const { continuation } = asked.structuredContent;
    const reply = { name: "book_room", arguments: { continuation, user_message: "6" } };
    const result = await client.callTool(reply);
    expect(result.structuredContent.arguments).toEqual({ room: "Loft", seats: 6 });
    expect(await client.callTool(reply)).toEqual(result);
    expect(askback.records("book_room")).toHaveLength(1);
  });
});
