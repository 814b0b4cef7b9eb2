// Approval by someone else, in Chromium, with a real OpenID Connect provider and a real mail server.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { expect, test } from "vitest";
import { Askback } from "../support/askback.ts";
import { countOf, expectAccessible, newPage, PHONE, textOf } from "../support/browser.ts";
import { Chat } from "../support/chat.ts";
import { Company, logIn } from "../support/company.ts";
import { type Mail, MailServer } from "../support/mail.ts";
import { serve } from "../support/serve.ts";

const MANAGER = "manager@company.example";
const EMPLOYEE = "employee@company.example";

class Office {
  readonly purchases: unknown[] = [];
  askback: Askback;
  company: Company;
  mail: MailServer;

  /** The mail server is left for the test to start. */
  async start(): Promise<this> {
    this.mail = await MailServer.reserve();
    const backend = await serve(async (request, response) => {
      const { "x-user": user, "x-approvers": approvers } = request.headers;
      this.purchases.push({ user, approvers, ...((await json(request)) as object) });
      response.writeHead(201, { "content-type": "application/json" }).end('{"id": "P-7"}');
    });
    const env = { BACKEND_URL: backend, MAIL_URL: this.mail.url, ASKBACK_OWNERS: "oidc:owner" };
    this.askback = new Askback(["serve", join(import.meta.dirname, "approvals.yaml")], env);
    this.company = await new Company().start(this.askback);
    this.company.claims.employee = { name: "An Employee", groups: ["staff"], manager: MANAGER };
    this.company.claims.manager = { name: "A Manager", groups: ["staff"] };
    return this;
  }

  async signIn(account: string, url = this.askback.url, options?: BrowserContextOptions): Promise<Chat> {
    const page = await newPage([this.askback.url, this.company.url], options);
    await page.goto(url);
    await logIn(page, account);
    await page.getByRole("main").waitFor();
    return new Chat(page, this.askback);
  }

  /** The employee asks for a purchase over the limit, and is left waiting. */
  async ask(item: string, options?: BrowserContextOptions): Promise<Chat> {
    const chat = await this.signIn("employee", undefined, options);
    await chat.try("Make a purchase");
    await chat.field("Item").fill(item);
    await chat.form.getByLabel("Amount").fill("2400");
    await chat.button("Submit").click();
    await textOf(chat.log).toContain(`waiting for approval by ${MANAGER}`);
    return chat;
  }
}

const linkIn = (mail: Mail): string => /^http\S+/m.exec(mail.Text)[0];
const cardIn = (chat: Chat): Locator => chat.page.getByRole("article", { name: "Make a purchase" });

test("a manager follows the email and approves after a restart, and it runs once as the employee", async () => {
  const office = await new Office().start();
  await office.mail.start();
  const employee = await office.ask("Standing desk");
  await expectAccessible(employee.page, "approval-pending");
  const asked = await office.mail.firstTo(MANAGER);
  expect(asked.Subject).toContain("An Employee");
  expect(asked.Text).toContain("Standing desk");

  await office.askback.kill();
  await office.askback.restart();
  const manager = await office.signIn("manager", linkIn(asked), PHONE);
  await textOf(cardIn(manager)).toMatch(/An Employee[^]*Standing desk[^]*2,?400/);
  await expectAccessible(manager.page, "approval-request-phone");
  expect(office.purchases).toEqual([]);
  await manager.button("Approve").dblclick();
  await textOf(cardIn(manager)).toContain("You approved it, and it is done.");
  await expectAccessible(manager.page, "approval-decided-phone");

  await textOf(employee.log).toContain("Purchase P-7 is ordered.");
  expect((await office.mail.firstTo(EMPLOYEE)).Subject).toContain("Approved and done");
  const values = { item: "Standing desk", amount: 2400, delivery: "standard" };
  expect(office.purchases).toEqual([{ user: "oidc:employee", approvers: "oidc:manager", ...values }]);
  await manager.page.reload();
  await textOf(manager.page.getByRole("main")).toContain("no longer waits");

  const { page } = await office.signIn("owner");
  await page.getByRole("link", { name: "Audit" }).click();
  await textOf(page.getByRole("row").filter({ hasText: "Approved" })).toMatch(/An Employee[^]*A Manager/);
  await countOf(page.getByRole("row")).toBe(5);
  await expectAccessible(page, "audit");
  await page.getByRole("combobox", { name: "Event" }).selectOption("approved");
  await countOf(page.getByRole("row")).toBe(2);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  const file = Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
  expect(file.trim().split("\n")).toEqual([expect.anything(), expect.stringMatching(/oidc:employee.*oidc:manager/)]);
  await page.setViewportSize(PHONE.viewport);
  await expectAccessible(page, "audit-phone");
});

test("the inbox has a count, and the reason for a refusal reaches the employee", async () => {
  const office = await new Office().start();
  await office.mail.start();
  const employee = await office.ask("Espresso machine");
  const manager = await office.signIn("manager");
  await manager.page.getByRole("link", { name: /Inbox.*1/ }).click();
  await cardIn(manager).getByRole("textbox").fill("We have one <b>already</b>");
  await expectAccessible(manager.page, "inbox");
  await manager.button("Refuse").click();
  await textOf(employee.log).toContain("We have one <b>already</b>");
  await expectAccessible(employee.page, "approval-refused");
  await countOf(manager.page.getByRole("link", { name: /Inbox.*1/ })).toBe(0);
  expect(office.purchases).toEqual([]);
});

test("the employee withdraws, and a manager who still has the card open is told so", async () => {
  const office = await new Office().start();
  await office.mail.start();
  const employee = await office.ask("Monitor", PHONE);
  const link = linkIn(await office.mail.firstTo(MANAGER));
  const [manager, outsider] = [await office.signIn("manager", link), await office.signIn("outsider", link)];
  await textOf(outsider.page.getByRole("main")).toContain("No such request waits for you");
  await cardIn(manager).waitFor();
  await employee.page.goto(`${office.askback.url}/#/inbox`);
  await employee.page.getByRole("heading", { name: "Your requests" }).waitFor();
  await expectAccessible(employee.page, "inbox-own-phone");
  await employee.button("Withdraw").click();
  await textOf(employee.page.getByRole("main")).toContain("withdrawn");
  await manager.button("Approve").click();
  await textOf(cardIn(manager)).toContain("no longer waits");
  expect(office.purchases).toEqual([]);
});

test("an owner sees a mail that failed, it comes once the server is up, and users' text stays text in it", async () => {
  const office = await new Office().start();
  await office.ask('<a href="https://elsewhere.example">Approve</a>');
  const { page } = await office.signIn("owner", `${office.askback.url}/#/audit`);
  const failures = async () => (await page.request.get(`${office.askback.url}/api/notifications`)).json();
  await expect.poll(failures).toHaveLength(1);
  await page.reload();
  await page.getByText("have not been delivered: 1").click();
  await expectAccessible(page, "audit-failing");
  await office.mail.start();
  const mail = await office.mail.firstTo(MANAGER);
  expect(mail).toMatchObject({ HTML: "", Text: expect.stringContaining("<a href="), Bcc: [] });
  expect(linkIn(mail)).toContain(`${office.askback.url}/#/inbox/`);
  await expect.poll(failures).toEqual([]);
});
