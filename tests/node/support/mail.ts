// A real mail server on loopback: Mailpit, which `.ci/stages/12-install-servers` installs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort } from "./serve.ts";

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const MAILPIT = join(CACHE, "askback-ci/mailpit/bin/mailpit");

export interface Mail {
  Subject: string;
  Text: string;
  HTML: string;
  To: { Address: string }[];
  Bcc: unknown[];
}

export class MailServer {
  private constructor(
    private readonly smtpHost: string,
    private readonly apiHost: string,
  ) {}

  /** It has its address at once, and listens only after `start`. */
  static async reserve(): Promise<MailServer> {
    return new MailServer(`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`);
  }

  get url(): string {
    return `smtp://${this.smtpHost}`;
  }

  async start(): Promise<this> {
    const flags = ["--smtp", this.smtpHost, "--listen", this.apiHost, "--disable-version-check", "--smtp-disable-rdns"];
    const child = spawn(MAILPIT, flags, { stdio: "ignore" });
    await once(child, "spawn");
    onTestFinished(() => void child.kill());
    await expect.poll(() => this.get("info")).toBeTruthy();
    return this;
  }

  /** What has come for this address so far, the oldest first. */
  async mailsTo(address: string): Promise<Mail[]> {
    const { messages } = await this.get<{ messages: (Mail & { ID: string })[] }>("messages");
    const theirs = messages.filter(({ To }) => To.some(({ Address }) => Address === address)).reverse();
    return Promise.all(theirs.map(({ ID }) => this.get<Mail>(`message/${ID}`)));
  }

  /** Waits for the first mail to this address. */
  async firstTo(address: string): Promise<Mail> {
    await expect.poll(() => this.mailsTo(address), { timeout: 30_000 }).not.toEqual([]);
    return (await this.mailsTo(address))[0];
  }

  private async get<T>(path: string): Promise<T> {
    return (await fetch(`http://${this.apiHost}/api/v1/${path}`)).json();
  }
}
