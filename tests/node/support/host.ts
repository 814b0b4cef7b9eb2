// Calls a tool as a host with MCP Apps does, and draws its App in a sandbox with neither forms nor an origin.
import { join } from "node:path";
import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import type { BrowserContextOptions, Frame, Locator, Page } from "playwright-core";
import { build } from "vite";
import { expect } from "vitest";
import { newPage } from "./browser.ts";
import { serve } from "./serve.ts";

const MIME_TYPE = "text/html;profile=mcp-app";
export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [MIME_TYPE] } } };
const ALL_CAPABILITIES = { serverTools: {}, openLinks: {}, message: { text: {} }, updateModelContext: { text: {} } };
const APP_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
const HOST_PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
  <link rel="icon" href="data:,"><script type="module" src="/host.js"></script>
  <iframe title="App" sandbox="allow-scripts" style="width: 100%; max-width: 40rem; height: 1px; border: 0"></iframe>`;

let script: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const input = join(import.meta.dirname, "host-page.js");
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, rolldownOptions: { input } },
  });
  return (built as { output: { code: string }[] }).output[0].code;
}

export interface Host {
  page: Page;
  app: Frame;
  /** The result that the App was drawn for. */
  result: CallToolResult;
  /** What the App asked the host to say, to tell the model and to open. */
  told: { messages: string[]; contexts: string[]; links: string[] };
  button: (name: string) => Locator;
}

export async function drawApp(
  client: Client,
  call: { name: string; arguments: Record<string, unknown> },
  { capabilities = ALL_CAPABILITIES, device }: { capabilities?: object; device?: BrowserContextOptions } = {},
): Promise<Host> {
  const { tools } = await client.listTools();
  const { resourceUri } = tools.find(({ name }) => name === call.name)._meta.ui as { resourceUri: string };
  const [resource] = (await client.readResource({ uri: resourceUri })).contents as { mimeType: string; text: string }[];
  expect(resource.mimeType).toBe(MIME_TYPE);
  const result = await client.callTool(call);

  const files = {
    "/": [{ "content-type": "text/html" }, HOST_PAGE],
    "/host.js": [{ "content-type": "text/javascript" }, await (script ??= bundle())],
    "/app": [{ "content-type": "text/html", "content-security-policy": APP_POLICY }, resource.text],
  };
  const url = await serve((request, response) => {
    const [headers, body] = files[request.url];
    response.writeHead(200, headers).end(body);
  });
  const page = await newPage([url], device);
  const told = { messages: [], contexts: [], links: [] };
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  await page.exposeFunction("note", (kind: string, text: string) => {
    told[kind].push(text);
    return {};
  });
  await page.goto(url);
  await page.evaluate(`draw(${JSON.stringify({ input: call.arguments, result, capabilities })})`);
  await page.frameLocator("iframe").locator(".ask-form").waitFor();
  const app = page.frame({ url: `${url}/app` });
  return { page, app, result, told, button: (name) => app.getByRole("button", { name, exact: true }) };
}
