// A company's sign-in: a real OpenID Connect provider on loopback, with a login page that takes any name.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import Provider, { errors } from "oidc-provider";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Askback } from "./askback.ts";
import { serve } from "./serve.ts";

const CLIENT = "askback-web";
/** It has characters that must be escaped on the way to the token endpoint. */
const CLIENT_SECRET = "a secret: 100% + more";
const SCOPE = "askback:use";
export const AUDIENCE = "askback-api";

const LOGIN_PAGE = `<!doctype html><title>Log in</title><link rel="icon" href="data:,">
<form><label>Account <input name="account"></label><button>Log in</button><button name="cancel">Cancel</button></form>`;

export const BUTTON = "Sign in with your company account";

/** Follows a link of askback's to the provider, and logs in there. */
export async function logIn(page: Page, account: string, link = BUTTON): Promise<void> {
  await page.getByRole("link", { name: link }).click();
  await page.getByRole("textbox", { name: "Account" }).fill(account);
  await page.getByRole("button", { name: "Log in" }).click();
}

export class Company {
  url = "";
  /** What its next access tokens are like. */
  access = { audience: AUDIENCE, accessTokenTTL: 600 };
  /** More claims for some accounts. */
  claims: Record<string, object> = {};
  private askback: Askback;
  private handle: RequestListener = (_, response) => response.writeHead(503).end();

  /** Starts `askback`, with this company's provider as its only way in. */
  async start(askback: Askback): Promise<this> {
    this.askback = askback;
    this.url = await serve((request, response) => this.handle(request, response));
    delete askback.env.ASKBACK_TOKENS;
    Object.assign(askback.env, {
      ASKBACK_OIDC_ISSUER: this.url,
      ASKBACK_OIDC_AUDIENCE: AUDIENCE,
      ASKBACK_OIDC_SCOPES: SCOPE,
      ASKBACK_OIDC_CLIENT_ID: CLIENT,
      ASKBACK_OIDC_CLIENT_SECRET: CLIENT_SECRET,
    });
    await askback.listen();
    this.rotateKey();
    // The provider has to know askback's port, so it starts second.
    const begin = () => fetch(`${askback.url}/sign-in/oidc`, { redirect: "manual" });
    await expect.poll(async () => (await begin()).headers.get("location")).toContain(this.url);
    return this;
  }

  /** Starts the provider anew, with a new signing key as its only one. */
  rotateKey(): void {
    const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
    const provider = new Provider(this.url, {
      jwks: { keys: [key] },
      cookies: { keys: [randomUUID()] },
      clients: [
        { client_id: CLIENT, client_secret: CLIENT_SECRET, redirect_uris: [`${this.askback.url}/sign-in/callback`] },
      ],
      scopes: ["openid", SCOPE],
      claims: { email: ["email", "email_verified"], profile: ["name", "groups", "manager"] },
      conformIdTokenClaims: false,
      pkce: { required: () => true },
      ttl: { Interaction: 600, Session: 600, Grant: 600, IdToken: 600, AccessToken: () => this.access.accessTokenTTL },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, email: `${sub}@company.example`, email_verified: true, ...this.claims[sub] }),
      }),
      renderError: (context, error) => void (context.body = error),
      features: {
        devInteractions: { enabled: false },
        registration: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, resource) => {
            if (resource !== `${this.askback.url}/mcp`) throw new errors.InvalidTarget();
            return { scope: SCOPE, accessTokenFormat: "jwt", ...this.access };
          },
        },
      },
    });
    const callback = provider.callback();
    this.handle = (request, response) =>
      request.url.startsWith("/interaction/") ? interact(provider, request, response) : callback(request, response);
  }

  /** Logs in at `start` as a browser would, and gives the address outside the provider to which that leads. */
  async logIn(start: URL, account: string): Promise<URL> {
    const jar = new Map<string, string>();
    let url = start;
    while (url.origin === this.url) {
      if (url.pathname.startsWith("/interaction/")) url.searchParams.set("account", account);
      const response = await fetch(url, { redirect: "manual", headers: { cookie: [...jar.values()].join("; ") } });
      for (const line of response.headers.getSetCookie()) jar.set(line.split("=")[0], line.split(";")[0]);
      expect(response.status, await response.text()).toBe(303);
      url = new URL(response.headers.get("location"), url);
    }
    return url;
  }
}

/** Asks for a name, and consents to all that the client wants. */
async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { params } = await provider.interactionDetails(request, response);
  const query = new URL(request.url, provider.issuer).searchParams;
  if (query.has("cancel")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = query.get("account");
  if (!accountId) return void response.writeHead(200, { "content-type": "text/html" }).end(LOGIN_PAGE);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, SCOPE);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}
