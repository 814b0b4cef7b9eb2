// The Gitea example against a real Gitea: two users sign in by OAuth, and work as themselves in sentences.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { Askback, BINARY } from "../support/askback.ts";
import { expectAccessible, newPage, textOf } from "../support/browser.ts";
import { Gitea, PASSWORD, READER } from "../support/gitea.ts";
import { freePort } from "../support/serve.ts";

const ROOT = resolve(import.meta.dirname, "../../..");
const EXAMPLE = join(ROOT, "examples/gitea");
const USERS = ["first", "second"];
const run = promisify(execFile);

async function start() {
  const [gitea, port] = [await new Gitea().start(USERS), await freePort()];
  await gitea.api("first", "POST", "/orgs", { username: "acme" });
  await gitea.api("first", "POST", "/orgs/acme/repos", { name: "website", private: true });
  await gitea.api("first", "PUT", "/repos/acme/website/collaborators/second", { permission: "admin" });
  const redirect_uris = [`http://127.0.0.1:${port}/oauth/callback`];
  const application = { name: "askback", redirect_uris, confidential_client: true };
  const client = await gitea.api<Record<string, string>>("first", "POST", "/user/applications/oauth2", application);
  const askback = new Askback(["serve", join(EXAMPLE, "tools.yaml")], {
    GITEA_URL: gitea.url,
    GITEA_CLIENT_ID: client.client_id,
    GITEA_CLIENT_SECRET: client.client_secret,
    ASKBACK_TOKENS: USERS.map((user) => `${user}:token-of-${user}`).join(","),
    ASKBACK_EMBEDDINGS: READER,
  });
  await askback.listen(String(port));
  return { gitea, askback };
}

class Person {
  page: Page;

  constructor(
    readonly name: string,
    readonly askback: Askback,
    readonly gitea: Gitea,
  ) {}

  async say(message: string) {
    const headers = { authorization: `Bearer token-of-${this.name}` };
    const body = JSON.stringify({ message });
    return (await fetch(`${this.askback.url}/chat`, { method: "POST", headers, body })).json();
  }

  /** Says something that must run with no question, and gives the answer. */
  async order(message: string): Promise<string> {
    const reply = await this.say(message);
    expect(reply.status, `${message}: ${reply.message}`).toBe("done");
    return reply.message;
  }

  /** Says something that leads to the page, and opens that. */
  async follow(message: string): Promise<void> {
    const reply = await this.say(message);
    expect(reply.status, `${message}: ${reply.message}`).toBe("page");
    this.page ??= await newPage([this.askback.url, this.gitea.url]);
    await this.page.request.post(`${this.askback.url}/api/session`, { data: { token: `token-of-${this.name}` } });
    await this.page.goto(reply.url);
  }

  async logIn(): Promise<void> {
    await this.page.getByRole("link", { name: "Sign in" }).click();
    await this.page.locator("#user_name").fill(this.name);
    await this.page.locator("#password").fill(PASSWORD);
    await this.page.getByRole("button", { name: "Sign In" }).click();
  }
}

test("two users sign in, and create, find, list, close and delete issues and attach a file", { timeout: 180_000 }, async () => {
  const { gitea, askback } = await start();
  const issues = () => gitea.api<Record<string, unknown>[]>("first", "GET", "/repos/acme/website/issues?state=all");
  for (const [at, [name, word]] of [["first", "footer"], ["second", "search"]].entries()) {
    const [person, number] = [new Person(name, askback, gitea), at + 1];
    await person.follow(`Open an issue in acme/website titled "The ${word} is broken"`);
    await textOf(person.page.getByRole("main")).toContain(`The ${word} is broken`);
    await expectAccessible(person.page, "backend-sign-in");
    await person.logIn();
    if (name === "second") {
      await person.page.getByRole("button", { name: "Cancel" }).click();
      await textOf(person.page.getByRole("alert")).toContain("You did not allow access");
      await expectAccessible(person.page, "backend-sign-in-refused");
      await person.page.getByRole("link", { name: "Sign in" }).click();
    }
    await person.page.getByRole("button", { name: "Authorize Application" }).click();
    await textOf(person.page.getByRole("main")).toContain("Create an issue: done");
    await expectAccessible(person.page, "backend-signed-in");
    expect(await issues()).toMatchObject([{ number, title: `The ${word} is broken`, user: { login: name } }]);

    expect(await person.order("List the open issues in acme/website")).toMatch(new RegExp(`\\| ${number} +\\| The ${word}`));
    expect(await person.order(`Find issues about ${word}`)).toContain(`The ${word} is broken`);

    await person.follow(`Attach a file to issue ${number} in acme/website`);
    const file = { name: "log.txt", mimeType: "text/plain", buffer: Buffer.from("It broke.") };
    await person.page.locator("input[type=file]").setInputFiles(file);
    await textOf(person.page.getByRole("main")).toContain("9 B");
    await person.page.getByRole("button", { name: "Submit" }).click();
    await textOf(person.page.getByRole("main")).toContain("done");

    await person.order(`Close issue ${number} in acme/website`);
    expect(await issues()).toMatchObject([{ state: "closed", assets: [{ name: "log.txt", size: 9 }] }]);
    const events = await gitea.api<object[]>("first", "GET", `/repos/acme/website/issues/${number}/timeline`);
    expect(events.at(-1)).toMatchObject({ type: "close", user: { login: name } });

    expect(await person.say(`Delete issue ${number} in acme/website`)).toMatchObject({ review: true, tool: "issueDelete" });
    await person.order("yes");
    expect(await issues()).toEqual([]);

    await person.page.getByRole("button", { name: "Saved keys" }).click();
    await expectAccessible(person.page, "backend-accounts");
    await person.page.getByRole("button", { name: "Disconnect your account" }).click();
    await textOf(person.page.getByRole("dialog")).not.toContain("Your account");
    expect((await person.say("List the issues in acme/website")).status).toBe("page");
  }
  await run(BINARY, ["test", join(EXAMPLE, "flows.yaml"), join(EXAMPLE, "tools.yaml")], { env: askback.env });
});

test("unedited, its document gives the right operation for most everyday sentences", { timeout: 180_000 }, async () => {
  const gitea = await new Gitea().start([]);
  const document = join(gitea.folder, "swagger.json");
  writeFileSync(document, await (await fetch(`${gitea.url}/swagger.v1.json`)).text());
  const [script, cases] = ["score.py", "gitea.jsonl"].map((name) => join(ROOT, "eval/imports", name));
  const env = { ...process.env, ASKBACK_EMBEDDINGS: READER };
  expect((await run(script, [BINARY, document, cases, "--show"], { env })).stdout).toContain("wrong writes 0");
});
