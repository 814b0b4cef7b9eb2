// A scripted language model behind a real HTTP server, which streams in OpenAI's format.
import { randomUUID } from "node:crypto";
import { type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { serve } from "./serve.ts";

type Message = { role: string; content: string | null };

/** How the model meets one request. */
export type Turn = (stream: Stream, messages: Message[]) => void;

/** One response, written piece by piece. */
export class Stream {
  private calls = 0;

  constructor(readonly response: ServerResponse) {}

  say(text: string): this {
    return this.send({ content: text });
  }

  /** The arguments come in two pieces, as a real model's come in many. */
  call(name: string, values: object): this {
    const [index, text] = [this.calls++, JSON.stringify(values)];
    const opening = { index, id: randomUUID(), type: "function", function: { name, arguments: text.slice(0, 1) } };
    this.send({ tool_calls: [opening] });
    return this.send({ tool_calls: [{ index, function: { arguments: text.slice(1) } }] });
  }

  end(): void {
    this.send({}, this.calls > 0 ? "tool_calls" : "stop");
    this.response.end("data: [DONE]\n\n");
  }

  private send(delta: object, reason: string | null = null): this {
    if (!this.response.headersSent) this.response.writeHead(200, { "content-type": "text/event-stream" });
    const chunk = { object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: reason }] };
    this.response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    return this;
  }
}

export function says(text: string): Turn {
  return (stream) => stream.say(text).end();
}

export function calls(name: string, values: object): Turn {
  return (stream) => stream.call(name, values).end();
}

export function asks(question: string, options: string[]): Turn {
  return calls("ask_user_question", { question, options });
}

export function fails(status: number): Turn {
  return ({ response }) => response.writeHead(status).end('{"error": {"message": "Out of order"}}');
}

/** Repeats the result of every tool so far, which shows what askback told it. */
export const recaps: Turn = (stream, messages) => {
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  stream.say(`Recap: ${results.join(" / ")}`).end();
};

export class ScriptedModel {
  url = "";
  /** The messages of each streamed request so far. */
  readonly requests: Message[][] = [];
  private readonly script: Turn[] = [];

  /** Serves until the test ends. A request that is not streamed, or has no turn scripted, gets status 400. */
  async listen(): Promise<this> {
    this.url = await serve(async (request, response) => {
      const body = (await json(request).catch(() => ({}))) as { stream?: boolean; messages: Message[] };
      if (body.stream) this.requests.push(body.messages);
      const turn = (body.stream && this.script.shift()) || fails(400);
      turn(new Stream(response), body.messages);
    });
    return this;
  }

  /** Scripts these turns, after those already scripted. */
  next(...turns: Turn[]): void {
    this.script.push(...turns);
  }

  /** Scripts a turn that the test writes by hand, once askback has asked for it. */
  held(): Promise<Stream> {
    return new Promise((resolve) => this.next(resolve));
  }
}
