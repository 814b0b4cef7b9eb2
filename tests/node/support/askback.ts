// Runs the built binary for one test, with a data folder of its own. Both are gone when the test ends.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { onTestFailed, onTestFinished } from "vitest";

const ROOT = resolve(import.meta.dirname, "../../..");
export const BINARY = process.env.ASKBACK_BIN ?? join(ROOT, "target/debug/askback");
export const TOOLS = join(ROOT, "tests/tools.yaml");
export const TOKEN = "a-token-for-tests";

export class Askback {
  readonly args: string[];
  readonly env: Record<string, string>;
  url = "";
  /** The link to the chat that it printed. */
  link = "";
  /** What it has written to standard error. */
  logs = "";
  /** Ends the process with no chance to tidy up. */
  kill = async (): Promise<void> => {};

  /** `args` is a command that serves, such as `["demo"]`. */
  constructor(args: string[], env: Record<string, string> = {}) {
    const data = mkdtempSync(join(tmpdir(), "askback-"));
    onTestFinished(() => rmSync(data, { recursive: true }));
    onTestFailed(() => console.error(this.logs));
    this.args = args;
    this.env = { ASKBACK_DATA_DIR: data, ASKBACK_TOKENS: `tester:${TOKEN}`, ASKBACK_LOG_LEVEL: "warn" };
    Object.assign(this.env, { ASKBACK_EMBEDDINGS: process.env.ASKBACK_TEST_EMBEDDINGS ?? "off" }, env);
  }

  /** Serves HTTP, by default on a free port, and gives the base URL. */
  async listen(port = "0"): Promise<string> {
    const args = [...this.args, "--port", port];
    const child = spawn(BINARY, args, { env: this.env, stdio: ["ignore", "pipe", "pipe"] });
    child.stderr.on("data", (chunk) => (this.logs += chunk));
    await once(child, "spawn");
    const exited = once(child, "exit");
    this.kill = async () => {
      child.kill("SIGKILL");
      await exited;
    };
    onTestFinished(this.kill);
    for await (const line of createInterface(child.stdout)) {
      this.url = /listening on (\S+)/.exec(line)?.[1] ?? this.url;
      this.link = /Chat +(\S+)/.exec(line)?.[1] ?? "";
      if (this.link) return this.url;
    }
    throw new Error("askback ended before it listened");
  }

  /** Serves again after `kill`, on the same port and with the same data. */
  async restart(): Promise<void> {
    await this.listen(new URL(this.url).port);
  }

  /** What a `record` tool has saved. */
  records(tool: string): unknown[] {
    return JSON.parse(execFileSync(BINARY, ["records", tool], { env: this.env, encoding: "utf8", stdio: "pipe" }));
  }
}
