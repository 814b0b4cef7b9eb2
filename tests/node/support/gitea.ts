// A real Gitea on loopback, which `.ci/stages/12-install-servers` installs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort } from "./serve.ts";

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const GITEA = join(CACHE, "askback-ci/gitea/bin/gitea");
export const PASSWORD = "a-password-for-tests";

/** The learned reader's base model, which the binary has downloaded for an earlier stage. */
export const READER = process.env.ASKBACK_TEST_EMBEDDINGS ?? join(CACHE, "askback/all-MiniLM-L12-v2");

export class Gitea {
  url = "";
  readonly folder = mkdtempSync(join(tmpdir(), "askback-gitea-"));

  async start(users: string[]): Promise<this> {
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    const settings = join(this.folder, "app.ini");
    writeFileSync(
      settings,
      `RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = ${userInfo().uid === 0}
WORK_PATH = ${this.folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${this.url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
`,
    );
    const child = spawn(GITEA, ["--config", settings, "web"], { stdio: "ignore" });
    await once(child, "spawn");
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(this.folder, { recursive: true });
    });
    await expect.poll(async () => (await fetch(`${this.url}/api/v1/version`)).ok, { timeout: 60_000 }).toBe(true);
    for (const user of users) {
      const about = ["--username", user, "--password", PASSWORD, "--email", `${user}@company.example`];
      execFileSync(GITEA, ["--config", settings, "admin", "user", "create", ...about, "--must-change-password=false"]);
    }
    return this;
  }

  /** Calls its API as `user`. */
  async api<T>(user: string, method: string, path: string, body?: object): Promise<T> {
    const headers = { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, "content-type": "application/json" };
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return JSON.parse(text || "null");
  }
}
